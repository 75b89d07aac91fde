// The notes in the corners of the map.

import { el } from '../dom.js';
import { counted } from '../words.js';
import { tint } from './looks.js';
import { stormPath } from './view.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from './offers.js' */

/**
 * @param {string} name
 * @param {...Child} lines
 */
function note(name, ...lines) {
  return [el('p', { class: 'caption' }, name), ...lines.flatMap((line) => (line ? el('p', {}, line) : []))];
}

/** @param {Context} context */
export function weather({ view }) {
  const { storm, storm_distance: distance, wall_stands } = view;
  const end = stormPath(view).at(-1);
  const coming = end
    ? `Next: ${counted(distance ?? 0, 'sector')}, to ${end}`
    : distance === 0 && 'It stays where it is';
  return el(
    'div',
    { class: 'corner weather' },
    note('Storm', storm ? `In sector ${storm}` : 'Not yet placed', coming && el('b', {}, coming)),
    note('Shield Wall', wall_stands ? 'Standing' : el('b', {}, 'Destroyed')),
  );
}

/** @param {Context} context */
export function decks({ view, names }) {
  const next = view.next_spice_card;
  const foreseen = next && (next === 'shai_hulud' ? 'Shai-Hulud' : names.territory(next.territory).name);
  const blows = view.last_blows.flatMap((id) => (id ? names.territory(id).name : []));
  return el(
    'div',
    { class: 'corner decks' },
    note('Treachery', `${view.treachery_deck} in the deck, ${view.treachery_discards} discarded`),
    blows.length > 0 && note('A worm would strike', ...blows),
    foreseen && note('Next spice card', el('b', {}, foreseen)),
  );
}

const KEY = [
  ['sand', '', 'Sand'],
  ['rock', '', 'Rock'],
  ['stronghold', '', 'Stronghold'],
  ['spice', '', 'Spice'],
  ['blow', '', 'Spice can blow'],
  ['elite', '★', 'Elites among them'],
  ['advisor', '', 'Advisors'],
];

/** Each is shown if its faction plays. */
const TOKEN_KEY = [
  ['no-field', '■', 'No-Field', 'richese'],
  ['ambassador', '▼', 'Ambassador', 'ecaz'],
  ['terror', '◆', 'Terror', 'moritani'],
];

/** @param {Context} context */
export function legend({ view }) {
  const tokens = TOKEN_KEY.filter(([, , , owner]) => view.players.some(({ faction }) => faction === owner));
  const entry = (/** @type {string[]} */ [kind, sign, words, owner]) =>
    el('li', {}, el('i', { class: `key-${kind}`, vars: owner ? tint(owner) : {} }, sign), words);
  return el('ul', { class: 'corner legend', 'aria-hidden': true }, [...tokens, ...KEY].map(entry));
}
