// Finds cards for a deck by title and text, faction, type and pool.

import { el, freshId, patch } from '../../dom.js';
import { field, select } from '../../lobby/widgets.js';
import { capitalised, counted } from '../../words.js';
import { typeLine } from '../card.js';
import { TYPES } from './deck.js';
import { cardRow } from './rows.js';

/** @import { CardEntry } from '../../types.js' */
/** @import { Bench } from './rows.js' */

const MOST_ROWS = 150;

/**
 * Without case, accents or apostrophes, so that "karuna" finds Karunā.
 * @param {string} text
 */
const plain = (text) =>
  text
    .normalize('NFD')
    .replace(/[\p{M}'’ʼ]/gu, '')
    .toLowerCase();

/**
 * The cards that have every word, with the best matches of a title first.
 * @param {CardEntry[]} cards
 * @param {string} query
 */
function matching(cards, query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const hasAll = (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
  const rank = (/** @type {CardEntry} */ { title }) =>
    plain(title).startsWith(words.join(' ')) ? 0 : hasAll(title) ? 1 : 2;
  return cards
    .filter((card) => hasAll([card.title, typeLine(card), card.text, card.printed].join(' ')))
    .sort((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title));
}

/**
 * @param {Bench} bench
 * @param {string[]} pools
 * @returns {{element: HTMLElement, show: () => void}}
 */
export function cardSearch(bench, pools) {
  const cards = bench.cards.filter((card) => card.side === bench.draft.identity.side && card.type !== 'identity');
  /** @type {(names: string[]) => [string, string][]} */
  const named = (names) => names.map((name) => [name, capitalised(name)]);
  const filter = (/** @type {[string, string][]} */ options) => select([['', 'Any'], ...options], '', searchAgain);

  const factions = new Map(cards.map((card) => [card.faction, capitalised(card.faction_name)]));
  const faction = filter([...factions].sort());
  const type = filter(named(TYPES.filter((it) => cards.some((card) => card.type === it))));
  const pool = filter(named(pools));
  const status = el('p', { class: 'muted', role: 'status' });
  const query = el('input', {
    type: 'search',
    placeholder: 'Title or text',
    autocomplete: 'off',
    oninput: searchAgain,
    onkeydown: addFirst,
  });
  const results = el('ul', { class: 'card-results' });
  /** @type {CardEntry[]} */
  let found = [];

  /** @param {KeyboardEvent} event */
  function addFirst(event) {
    if (event.key === 'Enter' && !event.isComposing && query.value.trim() && found[0]) bench.change(found[0].title, 1);
  }

  function show() {
    const allowed = cards.filter(
      (card) =>
        [card.faction, ''].includes(faction.value) &&
        [card.type, ''].includes(type.value) &&
        [...card.pools, ''].includes(pool.value),
    );
    found = matching(allowed, query.value);
    patch(
      results,
      found.slice(0, MOST_ROWS).map((card) => cardRow(bench, card, 'result')),
    );
    const notes = [
      found.length > 0 ? `${counted(found.length, 'card')}.` : 'No playable card matches.',
      found.length > MOST_ROWS && `The first ${MOST_ROWS} are shown.`,
      found.length > 0 && query.value.trim() && `Enter adds ${found[0].title}.`,
    ];
    patch(status, notes.filter(Boolean).join(' '));
  }

  function searchAgain() {
    show();
    results.scrollTop = 0;
    if (found[0]) bench.preview(found[0]);
  }

  const heading = el('h2', { id: freshId() }, 'Add cards');
  const element = el(
    'section',
    { class: 'sheet card-search', 'aria-labelledby': heading.id },
    heading,
    field('Search', query),
    el('div', { class: 'card-filters' }, field('Faction', faction), field('Type', type), field('Pool', pool)),
    status,
    results,
  );
  return { element, show };
}
