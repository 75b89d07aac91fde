// The Runner's installed cards, by type.

import { el } from '../dom.js';
import { entryOf, tile } from './tile.js';

/** @import { Context } from './targets.js' */
/** @import { Card } from './view.js' */

const ROWS = { program: 'Programs', hardware: 'Hardware', resource: 'Resources', other: 'Facedown' };

/** @param {Context} context */
export function rigRow(context) {
  /** @param {Card} card */
  function rowOf(card) {
    const type = entryOf(context, card)?.type ?? '';
    return card.faceup && type in ROWS ? type : 'other';
  }

  const group = (/** @type {string} */ name, /** @type {HTMLElement[]} */ tiles) =>
    tiles.length > 0 &&
    el(
      'div',
      { class: 'rig-group', 'data-key': name },
      el('span', { class: 'caption', 'aria-hidden': true }, name),
      el('div', { class: 'rig-cards' }, tiles),
    );
  const groups = Object.entries(ROWS).map(([type, name]) =>
    group(
      name,
      context.view.rig
        .filter((card) => rowOf(card) === type)
        .map((card) => tile(context, card, { side: 'runner', where: 'in the rig' })),
    ),
  );
  return el(
    'section',
    { class: 'rig', 'data-key': 'rig', 'aria-label': 'Rig' },
    el('h2', { class: 'sr-only' }, 'Rig'),
    el(
      'div',
      {
        class: 'rig-row',
        role: 'toolbar',
        'aria-label': 'Rig',
        'data-hotkey': 'R',
        'data-opens': context.scene.seat === 'corp' ? 'below' : 'above',
      },
      groups,
      context.view.rig.length === 0 && el('p', { class: 'caption rig-empty' }, 'The rig is empty'),
    ),
  );
}
