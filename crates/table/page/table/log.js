// The log, grouped by turn.

import { el } from '../dom.js';
import { playerName } from './game.js';

/** @import { CardEntry, LogLine, Player } from '../types.js' */
/** @import { Game } from './game.js' */

/** How near the end, in pixels, counts as following it. */
const NEAR_END = 40;

/** The table's own lines, which no undo takes back. */
const TABLE_KINDS = ['chat', 'notice', 'undo'];

/**
 * @param {Game} game
 * @param {LogLine} line
 * @param {Record<string, Player>} players
 */
function speaker(game, { seat = '' }, players) {
  const name = playerName(players[seat]);
  return name ? `${name} (${game.seatName(seat)})` : game.seatName(seat);
}

/**
 * @param {Game} game
 * @param {LogLine} line
 * @param {Record<string, Player>} players
 */
export function spokenLine(game, line, players) {
  return line.kind === 'chat' ? `${speaker(game, line, players)} says: ${line.text}` : game.plain(line.text);
}

/** @param {HTMLElement} row */
function strike(row) {
  if (TABLE_KINDS.includes(row.dataset.kind ?? '') || row.querySelector('del')) return;
  row.append(el('del', {}, el('span', { class: 'sr-only' }, 'Taken back: '), [...row.childNodes]));
}

/** @param {Game} game */
export function createLog(game) {
  const element = el('div', {
    class: 'log',
    role: 'group',
    'aria-label': 'Lines of the log',
    tabindex: 0,
    'data-hotkey': 'L',
    onkeydown: moveBetweenNames,
    onscroll() {
      // Only the reader scrolls back. The log's own growing and resizing must not stop it following.
      const { scrollHeight, scrollTop, clientHeight } = element;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END) following = true;
      else if (scrollTop < top) following = false;
      top = scrollTop;
    },
  });
  /** @type {HTMLElement[]} */
  const rows = [];
  let following = true;
  let top = 0;
  const resizing = new ResizeObserver(follow);
  resizing.observe(element);

  function follow() {
    if (following) element.scrollTop = element.scrollHeight;
    top = element.scrollTop;
  }

  /** @param {KeyboardEvent} event */
  function moveBetweenNames(event) {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    const names = [...element.querySelectorAll('button')];
    const at = names.findIndex((name) => name === event.target);
    (at < 0 ? names.at(-1) : names[at + (event.key === 'ArrowLeft' ? -1 : 1)])?.focus();
  }

  /**
   * @param {LogLine} line
   * @param {Map<string, CardEntry>} cards
   * @param {Record<string, Player>} players
   */
  function add(line, cards, players) {
    const heading = game.startsTurn(line);
    const content =
      line.kind === 'chat'
        ? [el('b', {}, `${speaker(game, line, players)}: `), line.text]
        : game.lineContent(line, cards);
    const row = el(heading ? 'h3' : 'p', { 'data-kind': line.kind, 'data-side': line.side ?? line.seat }, content);
    if (heading || !element.lastElementChild) element.append(el('div', { class: 'log-turn' }));
    element.lastElementChild?.append(row);
    if (line.kind === 'undo') rows.slice(line.from ?? rows.length).forEach(strike);
    rows.push(row);
  }

  /** @param {number} length */
  function cutTo(length) {
    for (const row of rows.splice(length)) {
      const turn = row.parentElement;
      row.remove();
      if (!turn?.hasChildNodes()) turn?.remove();
    }
  }

  return {
    element,
    /**
     * @param {LogLine[]} lines They must agree with those shown already, as far as both go.
     * @param {number} fresh How many of the last to mark as new.
     * @param {Map<string, CardEntry>} cards
     * @param {Record<string, Player>} players
     */
    show(lines, fresh, cards, players) {
      cutTo(lines.length);
      for (const line of lines.slice(rows.length)) add(line, cards, players);
      for (const row of element.querySelectorAll('.fresh')) row.classList.remove('fresh');
      for (const row of rows.slice(rows.length - fresh)) row.classList.add('fresh');
      follow();
    },
    clear: () => cutTo(0),
    toEnd() {
      following = true;
      follow();
    },
    destroy: () => resizing.disconnect(),
  };
}
