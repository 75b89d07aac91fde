// The games that the lobby offers, and what it needs to know of each besides its catalogue.

import { netrunner } from '../netrunner/decks/lobby.js';

/** @import { Catalogue, Deck } from '../types.js' */
/** @import { SavedDeck } from '../storage.js' */

/**
 * @typedef {object} Rules
 * @property {string} game The name in routes and requests.
 * @property {string} title
 * @property {Record<string, {name: string, aim: string, deck: string}>} seats In the order offered, each with the
 *   built-in deck that it has by default.
 * @property {(catalogue: Catalogue, seat: string) => Deck[]} builtInDecks The `list` of each is the server's name for it.
 * @property {(deck: Deck, catalogue: Catalogue) => HTMLElement} deckCover A picture of a deck.
 * @property {(seat: string, onSaved: (deck: SavedDeck) => void) => unknown} pasteDeck Asks for a list for that seat.
 * @property {(root: HTMLElement) => Promise<void | (() => void)>} mountDecks
 * @property {(root: HTMLElement, key: string) => Promise<void | (() => void)>} mountEditor
 */

/** @type {Rules[]} */
const GAMES = [netrunner];

export const DEFAULT_GAME = 'netrunner';

/** @param {string} game */
export function rulesOf(game) {
  const rules = GAMES.find((it) => it.game === game);
  if (!rules) throw new Error(`This page knows no game called “${game}”.`);
  return rules;
}

/**
 * @param {string} game
 * @param {string} seat
 */
export function seatName(game, seat) {
  return GAMES.find((it) => it.game === game)?.seats[seat]?.name ?? seat;
}
