// The games that the lobby offers, and what it needs to know of each besides its catalogue.

import { dune } from '../dune/lobby.js';
import { netrunner } from '../netrunner/decks/lobby.js';
import { capitalised } from '../words.js';

/** @import { Catalogue, Deck, Settings } from '../types.js' */
/** @import { SavedDeck } from '../storage.js' */

/**
 * @typedef {object} Rules
 * @property {string} game The name in routes and requests.
 * @property {string} title
 * @property {(seat: string) => string} seatName
 * @property {(catalogue: Catalogue) => HTMLElement} newGameForm
 */

/**
 * @typedef {object} Decks
 * @property {Record<string, {name: string, aim: string, deck: string}>} seats In the order offered, each with the
 *   built-in deck that it has by default.
 * @property {(catalogue: Catalogue, seat: string) => Deck[]} builtInDecks The `list` of each is the server's name for it.
 * @property {(deck: Deck, catalogue: Catalogue) => HTMLElement} deckCover A picture of a deck.
 * @property {(seat: string, onSaved: (deck: SavedDeck) => void) => unknown} pasteDeck Asks for a list for that seat.
 * @property {(root: HTMLElement) => Promise<void | (() => void)>} mountDecks
 * @property {(root: HTMLElement, key: string) => Promise<void | (() => void)>} mountEditor
 */

/** @typedef {Rules & Decks} DeckRules A game to which each player brings a deck. */

/** @type {(Rules | DeckRules)[]} */
export const GAMES = [netrunner, dune];

export const DEFAULT_GAME = 'netrunner';

/** @param {string} game */
export function rulesOf(game) {
  const rules = GAMES.find((it) => it.game === game);
  if (!rules) throw new Error(`This page knows no game called “${game}”.`);
  return rules;
}

/** @param {string} game */
export const hasDecks = (game) => 'mountDecks' in rulesOf(game);

/** @param {string} game */
export function deckRulesOf(game) {
  const rules = rulesOf(game);
  if (!('mountDecks' in rules)) throw new Error(`${rules.title} has no decks.`);
  return rules;
}

/**
 * The address of the first screen with this game chosen.
 * @param {string} game
 */
export const lobbyOf = (game) => (game === DEFAULT_GAME ? '#/' : `#/play/${game}`);

/**
 * Such as "Netrunner" or "Dune (Advanced)".
 * @param {{game: string, settings?: Settings}} lobby
 */
export function gameTitle({ game, settings }) {
  const title = GAMES.find((it) => it.game === game)?.title ?? game;
  return settings?.rules ? `${title} (${capitalised(settings.rules)})` : title;
}

/**
 * @param {string} game
 * @param {string} seat
 */
export function seatName(game, seat) {
  return GAMES.find((it) => it.game === game)?.seatName(seat) ?? seat;
}
