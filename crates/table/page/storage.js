// What this browser remembers. Each value is JSON under a key of its own, so one that is damaged takes no other with it,
// and two tabs do not write over each other. Where localStorage is blocked or full, values last until the page closes.

/** @import { Deck } from './types.js' */

/** A release that changes a value's shape takes the next number, and converts what it finds under this one. */
const PREFIX = 'rulebound/1/';

/**
 * The right to sit at a game or watch it.
 * @typedef {object} Ticket
 * @property {string} id
 * @property {string | null} seat Null for a spectator.
 * @property {string} token
 * @property {number} saved Milliseconds since 1970.
 */

/** @typedef {Deck & {key: string, legal: boolean}} SavedDeck */

/**
 * Changes that localStorage refused, with null for a removal.
 * @type {Map<string, string | null>}
 */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any} Null if there is nothing that can be read.
 */
function read(key) {
  try {
    return JSON.parse((unstored.has(key) ? unstored.get(key) : localStorage.getItem(PREFIX + key)) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes it.
 * @returns {boolean} Whether it will outlast the page.
 */
function write(key, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, text);
    return false;
  }
}

/** @param {string} start */
function keysUnder(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Blocked storage has no keys.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/**
 * @param {any} value
 * @param {string[]} fields
 */
const hasText = (value, ...fields) => fields.every((field) => typeof value?.[field] === 'string');

/** @returns {Ticket[]} Newest first. */
export function loadTickets() {
  return keysUnder('ticket/')
    .map(read)
    .filter(
      (it) => hasText(it, 'id', 'token') && (it.seat === null || hasText(it, 'seat')) && Number.isFinite(it.saved),
    )
    .sort((a, b) => b.saved - a.saved);
}

/**
 * @param {string} id
 * @param {string | null} seat
 * @param {string} token
 */
export function saveTicket(id, seat, token) {
  write(`ticket/${id}/${seat ?? ''}`, { id, seat, token, saved: Date.now() });
}

/** @param {Pick<Ticket, 'id' | 'seat'>} ticket */
export function forgetTicket({ id, seat }) {
  write(`ticket/${id}/${seat ?? ''}`, null);
  if (!keysUnder(`ticket/${id}/`).some(read)) keysUnder(`invite/${id}/`).forEach((key) => write(key, null));
}

/**
 * @param {string} id
 * @param {string} seat
 * @returns {string | null} The code that admits someone to that seat.
 */
export function loadInvite(id, seat) {
  const code = read(`invite/${id}/${seat}`);
  return typeof code === 'string' ? code : null;
}

/**
 * @param {string} id
 * @param {string} seat
 * @param {string | null} code
 */
export function saveInvite(id, seat, code) {
  write(`invite/${id}/${seat}`, code);
}

/**
 * A choice last made in the lobby, such as the player's `name`.
 * @param {string} name
 * @returns {string | null}
 */
export function loadSetting(name) {
  const value = read(`setting/${name}`);
  return typeof value === 'string' ? value : null;
}

/**
 * @param {string} name
 * @param {string | null} value
 */
export function saveSetting(name, value) {
  write(`setting/${name}`, value);
}

/**
 * @param {string} game
 * @param {string} seat
 * @returns {string[] | null} Null if the player has never chosen.
 */
export function loadPasses(game, seat) {
  const names = read(`passes/${game}/${seat}`);
  return Array.isArray(names) ? names.filter((name) => typeof name === 'string') : null;
}

/**
 * @param {string} game
 * @param {string} seat
 * @param {string[]} names
 */
export function savePasses(game, seat, names) {
  write(`passes/${game}/${seat}`, names);
}

/**
 * Decks are on the shelf `deck`. Changes that the player has not saved are on `draft`, under the same key.
 * @typedef {'deck' | 'draft'} Shelf
 */

/**
 * @param {string} game
 * @param {Shelf} [shelf]
 * @returns {SavedDeck[]} By name.
 */
export function loadDecks(game, shelf = 'deck') {
  return keysUnder(`${shelf}/${game}/`)
    .map(read)
    .filter((deck) => hasText(deck, 'key', 'name', 'side', 'identity', 'list'))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * @param {string} game
 * @param {SavedDeck} deck
 * @param {Shelf} [shelf]
 * @returns {boolean} Whether it will outlast the page.
 */
export function saveDeck(game, deck, shelf = 'deck') {
  return write(`${shelf}/${game}/${deck.key}`, deck);
}

/**
 * @param {string} game
 * @param {string} key
 * @param {Shelf} [shelf]
 */
export function deleteDeck(game, key, shelf = 'deck') {
  write(`${shelf}/${game}/${key}`, null);
}
