// Cards as rows whose copies go up and down: the search results, and the deck's contents.

import { drawing, el } from '../../dom.js';
import { capitalised } from '../../words.js';
import { typeLine, zoomCard } from '../card.js';
import { icon } from '../icons.js';
import { TYPES } from './deck.js';

/** @import { CardEntry } from '../../types.js' */
/** @import { Draft } from './deck.js' */

/**
 * What a row needs of the editor.
 * @typedef {object} Bench
 * @property {Draft} draft
 * @property {CardEntry[]} cards Every playable card.
 * @property {(title: string, by: number) => void} change
 * @property {(card: CardEntry) => void} preview
 */

/**
 * @param {CardEntry} card
 * @param {CardEntry} identity
 * @param {number} copies
 */
function influence(card, identity, copies) {
  const total =
    card.faction === identity.faction && !card.faction.startsWith('neutral') ? 0 : (card.influence ?? 0) * copies;
  return (
    total > 0 &&
    el(
      'span',
      { class: 'influence-dots', role: 'img', 'aria-label': `${total} influence` },
      total > 5 ? `${total}●` : '●'.repeat(total),
    )
  );
}

/**
 * @param {Bench} bench
 * @param {string} title
 */
function stepper({ draft, change }, title) {
  const copies = draft.copies.get(title) ?? 0;
  const step = (/** @type {number} */ by, /** @type {string} */ verb, /** @type {string} */ path) =>
    el(
      'button',
      {
        type: 'button',
        'aria-label': `${verb} ${title}`,
        'aria-disabled': copies + by < 0,
        onclick: () => change(title, by),
      },
      drawing(path),
    );
  return el(
    'span',
    { class: 'stepper' },
    step(-1, 'Remove', 'M5 12h14'),
    el(
      'span',
      { class: ['copies', copies === 0 && 'muted'] },
      copies,
      el('span', { class: 'sr-only' }, ' in the deck'),
    ),
    step(1, 'Add', 'M12 5v14M5 12h14'),
  );
}

/**
 * @param {Bench} bench
 * @param {CardEntry} card
 * @param {'result' | 'content'} place A result shows one copy's influence, and the deck's row that of all its copies.
 */
export function cardRow(bench, card, place) {
  const { identity, copies } = bench.draft;
  const look = () => bench.preview(card);
  return el(
    'li',
    { class: 'card-row', 'data-key': card.title, 'data-faction': card.faction, onmouseenter: look, onfocusin: look },
    icon(card.type),
    el(
      'button',
      { type: 'button', class: 'quiet card-title', 'aria-haspopup': 'dialog', onclick: () => zoomCard(card) },
      card.title,
    ),
    influence(card, identity, place === 'result' ? 1 : (copies.get(card.title) ?? 0)),
    place === 'result' && el('span', { class: 'muted card-kind' }, typeLine(card)),
    stepper(bench, card.title),
  );
}

/**
 * The deck's cards by type. One whose last copy was just removed keeps its row, and so the focus.
 * @param {Bench} bench
 */
export function contents(bench) {
  const { copies } = bench.draft;
  if (copies.size === 0) return el('p', { class: 'muted' }, 'No cards yet. Add some from the search.');
  const byTitle = new Map(bench.cards.map((card) => [card.title, card]));
  const titles = [...copies.keys()].sort((a, b) => a.localeCompare(b));
  const unknown = (/** @type {string} */ title) =>
    el(
      'li',
      { class: 'card-row', 'data-key': title },
      el('span', { class: 'card-title' }, title),
      stepper(bench, title),
    );

  return [...TYPES, undefined].map((type) => {
    const group = titles.filter((title) => byTitle.get(title)?.type === type);
    const count = group.reduce((sum, title) => sum + (copies.get(title) ?? 0), 0);
    const rows = group.map((title) => {
      const card = byTitle.get(title);
      return card ? cardRow(bench, card, 'content') : unknown(title);
    });
    return (
      group.length > 0 &&
      el(
        'div',
        { 'data-key': type ?? 'unknown' },
        el('h3', {}, `${capitalised(type ?? 'not playable here')} (${count})`),
        el('ul', {}, rows),
      )
    );
  });
}
