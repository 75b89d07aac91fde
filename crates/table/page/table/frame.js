// The layout that a game and its review share: a bar on top, the board, and the log above the dock.

import { el, fill, patch } from '../dom.js';
import { capitalised } from '../words.js';
import { enableArrowKeys, setTabStops } from './focus.js';
import { enableKeys, hotkey } from './keys.js';
import { createLog } from './log.js';

/** @import { Child } from '../dom.js' */
/** @import { Catalogue } from '../types.js' */
/** @import { Game, Host, Scene } from './game.js' */

const SPOKEN_KEPT = 12;
const ERROR_SHOWN_MS = 8000;

/** @typedef {ReturnType<typeof createFrame>} Frame */

/**
 * A screen with nothing to show but a few words.
 * @param {string} heading
 * @param {...Child} rest
 */
export function message(heading, ...rest) {
  const back = el('a', { href: '#/' }, 'Back to the lobby');
  return el('div', { class: 'table-message stack' }, el('h1', { tabindex: -1 }, heading), ...rest, back);
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Catalogue} catalogue
 * @param {Host} host
 * @param {{title: string, dock: string, chat?: HTMLElement}} parts The two headings, and what goes under the log.
 */
export function createFrame(root, game, catalogue, host, parts) {
  const stop = new AbortController();
  const board = game.createBoard(host, catalogue);
  const log = createLog(game);
  const moment = el('p', { class: 'moment' });
  const status = el('div', { class: 'table-status' });
  const tools = el('div', { class: 'table-tools', role: 'toolbar', 'aria-label': 'Table', 'data-opens': 'below' });
  const controls = el('div', { class: 'dock-controls' });
  const spoken = el('div', { class: 'sr-only', 'aria-live': 'polite' });
  const error = el('p', { class: 'toast', role: 'alert' });
  const noBoard = el('p', { class: 'table-message', hidden: true });
  const summarise = el('button', {
    hidden: true,
    ...hotkey('I'),
    onclick: () => shown && say([game.summary(shown.view)]),
  });
  /** @type {Scene | null} */
  let shown = null;
  let errorTimer = 0;

  const heading = (/** @type {string} */ text) => el('h2', { class: 'sr-only' }, text);
  const dock = el(
    'section',
    { class: 'dock', 'aria-label': parts.dock },
    heading(parts.dock),
    board.spotlight,
    controls,
  );
  fill(
    root,
    el(
      'div',
      { class: 'table-bar' },
      el('a', { class: 'table-home', href: '#/', 'aria-label': 'Rulebound lobby' }, 'Rulebound'),
      el('h1', { class: 'sr-only' }, parts.title),
      moment,
      status,
      tools,
    ),
    el('div', { class: 'table-board' }, board.element, noBoard),
    dock,
    el('section', { class: 'table-log', 'aria-label': 'Log' }, heading('Log'), log.element, parts.chat),
    spoken,
    error,
    summarise,
  );
  root.classList.add('table');
  enableArrowKeys(stop.signal);
  enableKeys(root, stop.signal);

  // On a phone the dock lies over the foot of the page, which must leave room for it.
  const resizing = new ResizeObserver(() => root.style.setProperty('--dock-height', `${dock.offsetHeight}px`));
  resizing.observe(dock);

  /** @param {string[]} lines */
  function say(lines) {
    if (lines.length === 0) return;
    spoken.append(el('p', {}, lines.join(' ')));
    while (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
  }

  return {
    board,
    log,
    status,
    tools,
    controls,
    say,
    /**
     * @param {Scene | null} scene
     * @param {string | null} [problem] Why there is none.
     */
    show(scene, problem) {
      noBoard.textContent = problem ? `There is no board to show: ${problem}` : 'There is no board to show.';
      shown = scene;
      noBoard.hidden = !!scene;
      board.element.hidden = board.spotlight.hidden = !scene;
      if (scene) board.show(scene);
      const stage = scene?.stage;
      patch(
        moment,
        scene && el('b', {}, game.turnName(scene.view)),
        stage &&
          el(
            'span',
            { class: 'moment-step' },
            ` ${[...new Set([stage.phase, stage.step])].filter(Boolean).map(capitalised).join(' › ')} `,
          ),
        stage?.rule && el('span', { class: 'rule' }, `rule ${stage.rule}`),
      );
    },
    /** Call it when all is drawn. */
    settle: () => setTabStops(root),
    /** @param {string} text */
    complain(text) {
      error.textContent = text;
      clearTimeout(errorTimer);
      errorTimer = setTimeout(() => fill(error), ERROR_SHOWN_MS);
    },
    destroy() {
      stop.abort();
      resizing.disconnect();
      clearTimeout(errorTimer);
      board.destroy();
      log.destroy();
      root.classList.remove('table');
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    },
  };
}
