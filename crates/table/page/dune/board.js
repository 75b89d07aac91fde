// Lays out the factions, the player's own pieces and the map, and keeps an open menu in step with them.

import { el, patch } from '../dom.js';
import { factionList } from './factions.js';
import { createMap } from './map.js';
import { openMenu } from './menu.js';
import { createNames } from './names.js';
import { actionOf, offersFor, toOffer } from './offers.js';
import { ownPanel } from './own.js';
import { question } from './question.js';
import { spotlight } from './spotlight.js';
import { phaseTrack } from './track.js';

/** @import { Board, Host } from '../table/game.js' */
/** @import { Catalogue } from '../types.js' */
/** @import { Context } from './offers.js' */

/**
 * @param {Host} host
 * @param {Catalogue} catalogue
 * @returns {Board}
 */
export function createBoard(host, catalogue) {
  const names = createNames(catalogue);
  const stop = new AbortController();
  /** @type {Context} */
  let context;
  /** @type {ReturnType<typeof openMenu> | undefined} */
  let menu;

  const current = () => context;
  const map = createMap(names, current, stop.signal);
  const track = el('div', { class: 'dune-track' });
  const side = el('div', { class: 'dune-side' });
  const lamp = el('div', { class: 'dune-spotlight', role: 'group', 'aria-label': 'At this moment' });

  /** @type {Context['activate']} */
  function activate(event, subject, anchor = /** @type {HTMLElement} */ (event.currentTarget)) {
    // A finger is not exact enough for the map's smaller places, so a touch shows what it has hit first.
    const touched = event instanceof PointerEvent && event.pointerType === 'touch';
    menu?.close();
    if (touched || actionOf(context, subject) !== 'choose') menu = openMenu(anchor, subject, current);
    else host.choose(event, { option: offersFor(context, subject.targets)[0].index });
  }

  /** @param {number} value */
  function setDraft(value) {
    context.draft = value;
    patch(lamp, spotlight(context));
    host.redraw();
  }

  return {
    element: el('div', { class: 'dune-board' }, track, map.element, side),
    spotlight: lamp,
    question: () => question(context),

    show(scene) {
      const offers = scene.decision?.options.map(toOffer) ?? [];
      const draft = scene.decision?.id === context?.scene.decision?.id ? context?.draft : undefined;
      context = { scene, view: scene.view, names, host, offers, activate, draft, setDraft };
      patch(track, phaseTrack(context));
      map.show(context);
      patch(side, factionList(context), ownPanel(context));
      patch(lamp, spotlight(context));
      lamp.tabIndex = lamp.childElementCount > 0 ? 0 : -1;
      menu?.refresh();
    },

    destroy() {
      stop.abort();
      menu?.close();
    },
  };
}
