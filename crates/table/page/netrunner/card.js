// Draws a card from its catalogue entry.

import { el, modal } from '../dom.js';
import { capitalised } from '../words.js';
import { icon } from './icons.js';

/** @import { CardEntry } from '../types.js' */

/**
 * @typedef {object} FaceOptions
 * @property {'small' | 'full'} [size] Full, the default, has the card's text. Set `--card-width` to scale a small one.
 * @property {{strength?: number, requirement?: number, points?: number}} [present] Figures that replace the printed.
 */

/** @typedef {'cost' | 'requirement' | 'strength' | 'points' | 'memory' | 'link' | 'trash_cost'} Figure */

/** @type {Record<Figure, {words: string, symbol?: string}>} */
const FIGURES = {
  cost: { words: 'cost' },
  requirement: { words: 'advancement requirement' },
  strength: { words: 'strength', symbol: 'strength' },
  points: { words: 'agenda points', symbol: 'points' },
  memory: { words: 'memory', symbol: 'memory' },
  link: { words: 'link', symbol: 'link' },
  trash_cost: { words: 'trash cost', symbol: 'trash' },
};

const TELLING = ['Barrier', 'Code Gate', 'Sentry', 'Fracter', 'Decoder', 'Killer', 'AI', 'Console'];

/**
 * "Ice: Barrier, Bioroid".
 * @param {CardEntry} entry
 */
export function typeLine(entry) {
  return [capitalised(entry.type), entry.subtypes.join(', ')].filter(Boolean).join(': ');
}

/**
 * The one word that says most of what a card is for.
 * @param {CardEntry} entry
 */
function kindOf({ type, subtypes }) {
  return subtypes.find((subtype) => TELLING.includes(subtype)) ?? capitalised(type);
}

/**
 * Each figure in words, such as "strength 3".
 * @param {CardEntry} entry
 * @param {FaceOptions['present']} [present]
 */
export function figureWords(entry, present = {}) {
  return /** @type {Figure[]} */ (Object.keys(FIGURES)).flatMap((name) => {
    const value = valueOf(name, entry, present);
    return value === undefined ? [] : [`${FIGURES[name].words} ${value}`];
  });
}

/**
 * @param {Figure} name
 * @param {CardEntry} entry
 * @param {Partial<Record<Figure, number>>} present
 */
function valueOf(name, entry, present) {
  return present[name] ?? entry[name] ?? undefined;
}

/**
 * @param {Figure} name
 * @param {CardEntry} entry
 * @param {Partial<Record<Figure, number>>} present
 */
function figure(name, entry, present) {
  const value = valueOf(name, entry, present);
  if (value === undefined) return null;
  const { words, symbol } = FIGURES[name];
  const change = Number(value) - Number(entry[name]);
  return el(
    'span',
    { class: ['figure', `figure-${name}`, change > 0 && 'raised', change < 0 && 'lowered'] },
    symbol && icon(symbol),
    el('span', { class: 'sr-only' }, ` ${words} `),
    value,
  );
}

/**
 * A pattern that is the same for every copy of a card, so that cards can be told apart at a glance.
 * @param {CardEntry} entry
 */
function emblem(entry) {
  const hash = [...entry.id].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619) >>> 0, 2166136261);
  const vars = {
    angle: `${hash % 180}deg`,
    spot: `${(hash >>> 8) % 100}%`,
    pitch: `${0.35 + ((hash >>> 16) % 8) / 10}em`,
  };
  return el('span', { class: ['face-emblem', `pattern-${(hash >>> 24) % 4}`], vars }, icon(entry.type));
}

/** @param {string} text */
function paragraphs(text) {
  return text
    .split('\n')
    .map((line) => el('span', { class: ['face-line', line.startsWith('↳') && 'subroutine'] }, line));
}

/** @param {CardEntry} entry */
function deckFigures(entry) {
  if (entry.type === 'identity')
    return `${entry.minimum_deck ?? '–'} cards, ${entry.influence_limit ?? 'any'} influence`;
  return (
    !!entry.influence &&
    el('span', { role: 'img', 'aria-label': `influence ${entry.influence}` }, '●'.repeat(entry.influence))
  );
}

/**
 * It is made of spans, so it can go inside a button.
 * @param {CardEntry} entry
 * @param {FaceOptions} [options]
 * @returns {HTMLElement}
 */
export function cardFace(entry, { size = 'full', present = {} } = {}) {
  const full = size === 'full';
  const shown = (/** @type {Figure[]} */ ...names) => names.map((name) => figure(name, entry, present));
  const [name, ...epithet] = entry.type === 'identity' ? entry.title.split(': ') : [entry.title];
  const scan = entry.image && el('img', { class: 'face-scan', src: entry.image, alt: '', loading: 'lazy' });
  return el(
    'span',
    { class: ['face', size, scan && 'scanned'], 'data-faction': entry.faction, 'data-type': entry.type },
    el(
      'span',
      { class: 'face-head' },
      full && shown('cost', 'requirement'),
      el(
        'span',
        { class: 'face-title' },
        full && entry.unique && el('span', { role: 'img', 'aria-label': 'Unique:' }, '◆ '),
        name,
        epithet.length > 0 && el('span', { class: 'face-epithet' }, ` ${epithet.join(': ')}`),
      ),
    ),
    scan || emblem(entry),
    el('span', { class: 'face-type' }, full ? typeLine(entry) : kindOf(entry)),
    full && el('span', { class: 'face-text' }, paragraphs(entry.text)),
    full &&
      entry.printed &&
      el('span', { class: 'face-text printed' }, el('b', {}, 'As printed'), paragraphs(entry.printed)),
    el(
      'span',
      { class: 'face-foot' },
      !full && shown('cost', 'requirement'),
      shown('strength', 'points', 'memory', 'link', 'trash_cost'),
      full && el('span', { class: 'face-faction' }, entry.faction_name, ' ', deckFigures(entry)),
    ),
  );
}

/**
 * Shows a card large, in a modal dialog.
 * @param {CardEntry} entry
 * @param {FaceOptions['present']} [present]
 * @returns {HTMLDialogElement}
 */
export function zoomCard(entry, present = {}) {
  const dialog = modal(entry.title, cardFace(entry, { present }));
  dialog.classList.add('zoom');
  return dialog;
}
