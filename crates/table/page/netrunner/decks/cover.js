// How a deck is shown in a list.

import { el } from '../../dom.js';
import { capitalised } from '../../words.js';
import { cardFace } from '../card.js';

/** @import { Catalogue, Deck } from '../../types.js' */

/** @param {Deck} deck */
export const builtInName = ({ name }) => name.split('-').map(capitalised).join(' ');

/**
 * @param {Deck} deck
 * @param {Catalogue} catalogue
 * @returns {HTMLElement} Its identity, on a pile of cards.
 */
export function deckCover(deck, { cards }) {
  const identity = cards.find((card) => card.id === deck.identity);
  const unknown = el(
    'span',
    { class: 'face small', 'data-faction': '', 'aria-hidden': true },
    el('b', { class: 'any-identity' }, '?'),
  );
  return el('span', { class: 'deck-pile' }, identity ? cardFace(identity, { size: 'small' }) : unknown);
}
