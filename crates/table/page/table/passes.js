// Standing passes, and holding priority.

import { el, modal } from '../dom.js';
import { savePasses } from '../storage.js';
import { hotkey } from './keys.js';

/** @import { Catalogue, State } from '../types.js' */
/** @import { Post } from './screen.js' */

/**
 * @param {State} state
 * @param {Post} post
 */
export function holdButton({ passes }, post) {
  if (!passes) return null;
  return el(
    'button',
    {
      'data-key': 'hold',
      'aria-pressed': passes.hold,
      title: 'Be asked in every window, whatever your standing passes',
      onclick: () => post('passes', { ...passes, hold: !passes.hold }),
      ...hotkey('O'),
    },
    'Hold',
    el('span', { class: 'roomy' }, ' priority'),
  );
}

/**
 * @param {State} state
 * @param {Catalogue} catalogue
 * @param {Post} post
 */
export function passesDialog({ game, seat, passes }, catalogue, post) {
  if (!seat || !passes) return;
  const offered = catalogue.passes.filter((pass) => pass.seats.includes(seat));
  const boxes = offered.map(({ name }) =>
    el('input', { type: 'checkbox', name, checked: passes.standing.includes(name) }),
  );
  const hold = el('input', { type: 'checkbox', checked: passes.hold });

  // A pass takes effect at once, so nothing is sent until the player has finished choosing.
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    const standing = boxes.filter((box) => box.checked).map((box) => box.name);
    savePasses(game, /** @type {string} */ (seat), standing);
    post('passes', { standing, hold: hold.checked });
    dialog.close();
  }

  const useDefaults = () => offered.forEach((pass, at) => (boxes[at].checked = pass.default.includes(seat)));
  const dialog = modal(
    'Standing passes',
    el(
      'p',
      { class: 'muted' },
      'The table passes for you at these moments. It goes by public facts alone, so a pass tells nobody anything about your cards.',
    ),
    el(
      'form',
      { class: 'stack', onsubmit: save },
      el(
        'fieldset',
        {},
        el('legend', { class: 'sr-only' }, 'Pass for me'),
        offered.map((pass, at) => el('label', { class: 'check' }, boxes[at], pass.label)),
      ),
      el(
        'label',
        { class: 'check' },
        hold,
        el('span', {}, el('b', {}, 'Hold priority'), ': ask me every time, until I switch this off'),
      ),
      el(
        'div',
        { class: 'row' },
        el('button', { type: 'submit', class: 'primary' }, 'Save'),
        el('button', { type: 'button', onclick: useDefaults }, 'Use the defaults'),
      ),
    ),
  );
}
