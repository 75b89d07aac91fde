// Taking moves back, and consenting to it.

import { drawing, el } from '../dom.js';
import { optionWords } from './decision.js';
import { hotkey } from './keys.js';
import { openPopup } from './popup.js';

/** @import { State } from '../types.js' */
/** @import { Game } from './game.js' */
/** @import { Post } from './screen.js' */

const EXTENT = { decision: 'last decision', action: 'last action', turn: 'turn' };

/**
 * @param {State} state
 * @param {Game} game
 * @param {Post} post
 */
export function undoButton({ undo }, game, post) {
  /** @param {MouseEvent} event */
  function open({ currentTarget }) {
    const choices = undo.map(({ to, label, free }) =>
      el(
        'button',
        {
          class: 'option',
          'data-undo': to,
          onclick() {
            popup.close();
            post('undo', { to });
          },
        },
        optionWords(`Your ${EXTENT[to]}`, game.plain(label)),
        !free && el('span', { class: 'badge' }, 'needs consent'),
      ),
    );
    const popup = openPopup(/** @type {HTMLElement} */ (currentTarget), 'Undo', () =>
      undo.length > 0
        ? el('div', { class: 'menu', role: 'toolbar', 'aria-label': 'Take back' }, choices)
        : el('p', { class: 'menu' }, 'There is nothing to take back.'),
    );
  }
  const props = { 'data-key': 'undo', 'aria-haspopup': 'dialog', 'aria-disabled': undo.length === 0 };
  return el('button', { ...props, onclick: open, ...hotkey('U') }, 'Undo');
}

/**
 * Takes back the last decision in one click, if that needs nobody's consent.
 * @param {State} state
 * @param {Game} game
 * @param {Post} post
 */
export function backButton({ undo }, game, post) {
  const last = undo.find(({ to, free }) => to === 'decision' && free);
  if (!last) return null;
  const props = { class: 'quiet step-back', 'data-key': 'back', title: `Take back: ${game.plain(last.label)}` };
  // The second half of a double click would take back another.
  return el(
    'button',
    { ...props, onclick: ({ detail }) => detail > 1 || post('undo', { to: 'decision' }) },
    drawing('M15 5l-7 7 7 7'),
    'Back',
  );
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function requestWords({ undo_request: request, seat }, game) {
  if (!request) return null;
  if (request.seat === seat) return `You have asked to take back your ${EXTENT[request.to]}.`;
  return `The ${game.seatName(request.seat)} asks to take back their ${EXTENT[request.to]}.`;
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Post} post
 */
export function consentBanner(state, game, post) {
  if (!state.undo_request) return null;
  const answer = (/** @type {string} */ label, /** @type {boolean} */ allow) =>
    el('button', { 'data-consent': String(allow), onclick: () => post('consent', { allow }) }, label);
  const answers =
    state.undo_request.seat === state.seat
      ? [answer('Withdraw', false)]
      : [answer('Allow', true), answer('Refuse', false)];
  return el(
    'div',
    { class: 'banner row', 'data-key': 'consent' },
    el('p', {}, requestWords(state, game)),
    state.seat && answers,
  );
}
