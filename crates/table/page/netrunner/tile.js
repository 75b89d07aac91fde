// A card on the board: its face or back, its counters, and what it hosts.

import { el } from '../dom.js';
import { counted } from '../words.js';
import { cardFace, figureWords, typeLine } from './card.js';
import { icon } from './icons.js';
import { cardTarget, control } from './targets.js';

/** @import { CardEntry } from '../types.js' */
/** @import { Context } from './targets.js' */
/** @import { Card, PileName, Side } from './view.js' */

/**
 * @typedef {object} Place
 * @property {Side} side Whose back the card has.
 * @property {string} where In words, such as "protecting HQ".
 * @property {PileName} [pile]
 * @property {'ice' | 'chip'} [shape] Upright unless this is given.
 * @property {string} [target] If the card and its pile do not give it.
 */

/** @type {Record<string, string>} */
const COUNTER_ICONS = { agenda: 'points' };

/**
 * @param {Context} context
 * @param {{id?: string}} card
 */
export function entryOf({ scene }, card) {
  return card.id ? scene.cards.get(card.id) : undefined;
}

/**
 * The attributes by which a card gets its preview and its zoom.
 * @param {Pick<Card, 'id' | 'strength' | 'requirement' | 'points'>} card
 */
export function previewed({ id, strength, requirement, points }) {
  return { 'data-card': id, 'data-present': id && JSON.stringify({ strength, requirement, points }) };
}

/** @param {Card} card */
function counterWords({ counters = {} }) {
  return Object.entries(counters).map(([kind, count]) =>
    counted(count, kind === 'credit' ? kind : `${kind.replace('_', ' ')} counter`),
  );
}

/**
 * What is so of this copy, whatever is printed on it.
 * @param {Card} card
 * @param {Place} place
 */
export function stateWords(card, { side, pile }) {
  const down = !card.faceup && (pile ? pile === 'discard' : true);
  return [
    down && (side === 'corp' && !pile ? 'unrezzed' : 'facedown'),
    card.flipped && 'flipped',
    card.new && 'installed this turn',
    ...counterWords(card),
    card.hosted && `hosts ${counted(card.hosted.length, 'card')}`,
  ].flatMap((words) => words || []);
}

/** @param {Card} card */
function counters({ counters: kinds = {}, requirement }) {
  const token = (/** @type {[string, number]} */ [kind, count]) =>
    el(
      'span',
      { class: ['counter', `counter-${kind}`], 'data-key': `${kind} ${count}` },
      icon(COUNTER_ICONS[kind] ?? kind),
      kind === 'advancement' && requirement !== undefined ? `${count}/${requirement}` : count,
    );
  return el('span', { class: 'counters' }, Object.entries(kinds).map(token));
}

/**
 * @param {Side} side
 * @param {string} [caption]
 */
export function cardBack(side, caption) {
  return el('span', { class: 'back', 'data-side': side }, caption && el('span', {}, caption));
}

/**
 * @param {Card} card
 * @param {CardEntry | undefined} entry
 * @param {Place} place
 */
function picture(card, entry, { side, shape }) {
  if (shape === 'chip') {
    const points = card.points !== undefined && el('b', {}, icon('points'), card.points);
    return el(
      'span',
      { class: 'chip', 'data-faction': entry?.faction ?? '' },
      points,
      el('span', {}, card.title ?? 'Facedown card'),
    );
  }
  if (!entry) return cardBack(side, card.title ?? (shape === 'ice' ? 'Unrezzed ice' : undefined));
  const face = cardFace(entry, { size: 'small', present: card });
  if (shape !== 'ice') return face;
  // The board shows the lines if it has room, and else the pips.
  const subroutines = card.subroutines ?? [];
  const pips = subroutines.map(({ broken }) => el('i', { class: broken && 'broken' }));
  const lines = subroutines.map(({ text, broken }) =>
    el('span', { class: broken && 'broken' }, text.replace(/\.$/, '')),
  );
  face.querySelector('.face-type')?.append(el('span', { class: 'pips' }, pips));
  face.append(el('span', { class: 'ice-lines' }, lines));
  return face;
}

/**
 * @param {Context} context
 * @param {Card} card
 * @param {Place} place
 * @returns {HTMLElement}
 */
export function tile(context, card, place) {
  const { view } = context;
  const entry = entryOf(context, card);
  const side = /** @type {Side} */ (entry?.side ?? place.side);
  const target = place.target ?? cardTarget(card, place.pile && { side, name: place.pile });
  const title = card.title ?? (place.shape === 'ice' ? 'Ice' : 'Unknown card');
  const states = stateWords(card, { ...place, side });
  const is = (/** @type {Card | null | undefined} */ other) => card.label !== undefined && other?.label === card.label;
  const now = is(view.encounter) ? 'being encountered' : is(view.accessed) ? 'being accessed' : undefined;
  const description = [
    title,
    place.where,
    now,
    ...states,
    entry && typeLine(entry),
    ...(entry ? figureWords(entry, card) : []),
    card.subroutines && counted(card.subroutines.length, 'subroutine'),
  ];
  const where = [place.where, ...states].join(', ');
  const down = entry && states.some((state) => state === 'unrezzed' || state === 'facedown');
  const button = control(
    context,
    { title, targets: [target], card, where },
    {
      class: [
        'tile',
        place.shape && `tile-${place.shape}`,
        down && 'down',
        card.new && 'new',
        card.counters && 'counted',
        now && 'current',
      ],
      'data-key': target,
      'data-subtype':
        place.shape === 'ice' ? entry?.subtypes.map((it) => it.toLowerCase().replace(' ', '_')).join(' ') : undefined,
      ...previewed(card),
      description: description.filter(Boolean).join(', '),
    },
    picture(card, entry, { ...place, side }),
    down && el('span', { class: 'down-mark' }, icon('hidden')),
    card.flipped && el('span', { class: 'badge' }, 'flipped'),
    counters(card),
  );
  if (card.label === undefined) return button;
  const shape = place.shape && 'chip';
  const guests = card.hosted?.map((guest) => tile(context, guest, { side, shape, where: `hosted on ${title}` }));
  return el('div', { class: ['slot', guests && 'hosting', shape && 'flat'], 'data-key': target }, button, guests);
}
