// Lays out the board, with the player's own side nearest, and keeps its menus in step with it.

import { el, patch } from '../dom.js';
import { closingOnChoice } from '../table/game.js';
import { fit } from './fit.js';
import { openMenu } from './menu.js';
import { handRow, openPile } from './piles.js';
import { notes, playerPanel } from './player.js';
import { enablePreview } from './preview.js';
import { question } from './question.js';
import { rigRow } from './rig.js';
import { serverRow } from './servers.js';
import { spotlight } from './spotlight.js';
import { concerns } from './targets.js';

/** @import { Board, Host } from '../table/game.js' */
/** @import { Context } from './targets.js' */

/**
 * @param {Host} table
 * @returns {Board}
 */
export function createBoard(table) {
  const element = el('div', { class: 'board' });
  const lamp = el('div', { class: 'spotlight', role: 'group', 'aria-label': 'At this moment' });
  const stop = new AbortController();
  /** @type {Context} */
  let context;
  /** @type {ReturnType<typeof openMenu> | undefined} */
  let menu;
  /** @type {ReturnType<typeof openPile> | undefined} */
  let pile;
  let runPosition = '';

  const current = () => context;
  const preview = enablePreview((id) => context?.scene.cards.get(id), stop.signal);
  const resizing = new ResizeObserver(() => fit(element));
  resizing.observe(element);

  const host = closingOnChoice(table, () => pile?.close());

  function followRun() {
    const { run } = context.view;
    const position = run ? `${run.server} ${run.at}` : '';
    if (position !== runPosition)
      element.querySelector('.run-marker')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    runPosition = position;
  }

  return {
    element,
    spotlight: lamp,
    question: () => question(context),

    show(scene) {
      const offers = (scene.decision?.options ?? []).map((option, index) => ({ ...option, index }));
      context = {
        scene,
        view: scene.view,
        host,
        offers: (targets) => offers.filter(({ meaning }) => concerns(meaning, targets)),
        openMenu(event, subject) {
          menu?.close();
          menu = openMenu(/** @type {HTMLElement} */ (event.currentTarget), subject, current);
        },
        browse: (side, name) => void (pile = openPile(current, side, name)),
      };
      const [far, near] = /** @type {('corp' | 'runner')[]} */ (
        scene.seat === 'corp' ? ['runner', 'corp'] : ['corp', 'runner']
      );
      const halves = { corp: serverRow(context), runner: rigRow(context) };
      element.dataset.near = near;
      element.classList.toggle('in-run', !!scene.view.run);
      patch(
        element,
        playerPanel(context, far, false),
        el(
          'div',
          { class: 'field-of-play' },
          handRow(context, far, false),
          halves[far],
          halves[near],
          handRow(context, near, true),
        ),
        playerPanel(context, near, true),
        notes(context),
      );
      patch(lamp, ...spotlight(context));
      lamp.tabIndex = context.view.run || lamp.childElementCount > 1 ? 0 : -1;
      fit(element);
      followRun();
      for (const part of [menu, pile, preview]) part?.refresh();
    },

    destroy() {
      stop.abort();
      resizing.disconnect();
      menu?.close();
    },
  };
}
