// A deck while it is being edited, and as the list that is stored and sent.

import { call, requestId } from '../../api.js';

/** @import { SavedDeck } from '../../storage.js' */
/** @import { CardEntry, Catalogue, DeckCheck } from '../../types.js' */

export const GAME = 'netrunner';

/** @type {Record<string, string>} */
export const SIDES = { runner: 'Runner', corp: 'Corp' };

export const TYPES = ['agenda', 'asset', 'upgrade', 'operation', 'ice', 'event', 'hardware', 'resource', 'program'];

/**
 * Cards go by title, so a deck keeps those that this server does not have.
 * @typedef {object} Draft
 * @property {string} name
 * @property {CardEntry} identity
 * @property {Map<string, number>} copies
 */

export const newKey = () => requestId().slice(0, 12);

/** @param {string} key */
export const editorLink = (key) => `#/decks/${GAME}/${key}`;

/**
 * @param {string} deck A built-in name or a list.
 * @param {{identity?: string, format?: string}} [options]
 * @returns {Promise<DeckCheck>}
 */
export function checkDeck(deck, options = {}) {
  return call('POST', `/api/rules/${GAME}/decks`, { body: { deck, ...options } });
}

/**
 * Those for the starter decks alone come last.
 * @param {Catalogue} catalogue
 * @param {string} side
 */
export function identities({ cards }, side) {
  const forStarters = (/** @type {CardEntry} */ card) => Number(card.influence_limit == null);
  return cards
    .filter((card) => card.type === 'identity' && card.side === side)
    .sort((a, b) => forStarters(a) - forStarters(b) || a.title.localeCompare(b.title));
}

/**
 * One of the smallest pool, whose cards a beginner knows.
 * @param {Catalogue} catalogue
 * @param {string} side
 */
export function usualIdentity(catalogue, side) {
  const all = identities(catalogue, side);
  return all.find((card) => card.pools.includes(catalogue.pools[0])) ?? all[0];
}

/**
 * @param {Catalogue} catalogue
 * @param {string} side
 * @param {string} id
 */
function identityOr(catalogue, side, id) {
  return catalogue.cards.find((card) => card.id === id) ?? usualIdentity(catalogue, side);
}

/** @param {Draft} draft */
export function listOf({ name, identity, copies }) {
  const cards = [...copies].filter(([, count]) => count > 0).sort(([a], [b]) => a.localeCompare(b));
  return [`Title: ${name}`, identity.title, '', ...cards.map(([title, count]) => `${count} ${title}`), ''].join('\n');
}

/**
 * Reads only what `listOf` writes. Any other list goes to the server.
 * @param {string} list
 * @returns {Map<string, number>}
 */
export function copiesIn(list) {
  const cards = list.slice(list.indexOf('\n\n'));
  return new Map([...cards.matchAll(/^(\d+) (.+)$/gm)].map(([, count, title]) => [title, Number(count)]));
}

/** @param {Map<string, number>} copies */
export const sizeOf = (copies) => [...copies.values()].reduce((sum, count) => sum + count, 0);

/**
 * @param {SavedDeck} deck
 * @param {Catalogue} catalogue
 * @returns {Draft}
 */
export function draftOf({ name, side, identity, list }, catalogue) {
  return { name, identity: identityOr(catalogue, side, identity), copies: copiesIn(list) };
}

/**
 * @param {DeckCheck} check
 * @param {Catalogue} catalogue
 * @param {string} name
 * @returns {Draft}
 */
export function checkedDraft({ side, identity_id, counts }, catalogue, name) {
  return { name, identity: identityOr(catalogue, side, identity_id), copies: new Map(Object.entries(counts)) };
}

/**
 * @param {string} key
 * @param {Draft} draft
 * @param {boolean} legal
 * @returns {SavedDeck}
 */
export function stored(key, draft, legal) {
  const name = draft.name.trim() || 'Unnamed deck';
  return { key, name, side: draft.identity.side, identity: draft.identity.id, list: listOf({ ...draft, name }), legal };
}
