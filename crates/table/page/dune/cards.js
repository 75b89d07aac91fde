// A treachery card.

import { drawing, el } from '../dom.js';
import { clickable } from './offers.js';

/** @import { Card } from './names.js' */
/** @import { Context } from './offers.js' */

const BLADE = 'M20 4L9 15M20 4l-1 6-7 7M6 12l6 6M9 15l-5 5';
const SHIELD = 'M12 3l8 3v6q0 6-8 9-8-3-8-9V6z';

/** The cards that are played in pauses which the usual standing passes skip. */
const OPENERS = ['amal', 'harvester', 'juice_of_sapho', 'recruits', 'semuta_drug', 'thumper'];

/** @type {Record<string, {name: string, role: string, sign: string}>} */
const CLASSES = {
  projectile_weapon: { name: 'Projectile weapon', role: 'weapon', sign: BLADE },
  poison_weapon: { name: 'Poison weapon', role: 'weapon', sign: 'M9 3h6M10 3v6l-5 11h14L14 9V3' },
  lasgun: { name: 'Lasgun', role: 'weapon', sign: 'M13 2L5 14h6l-1 8 9-13h-6z' },
  projectile_defense: { name: 'Projectile defense', role: 'defense', sign: SHIELD },
  poison_defense: { name: 'Poison defense', role: 'defense', sign: `${SHIELD}M12 9v5` },
  cheap_hero: { name: 'Cheap Hero', role: 'special', sign: 'M12 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q8-12 16 0' },
  worthless: { name: 'Worthless', role: 'worthless', sign: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M7 17L17 7' },
  special_weapon: { name: 'Special weapon', role: 'weapon', sign: BLADE },
  special_defense: { name: 'Special defense', role: 'defense', sign: SHIELD },
  tactic: { name: 'Tactic', role: 'special', sign: 'M6 21V3l13 5-13 5' },
  special: { name: 'Special', role: 'special', sign: 'M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z' },
};

/** @param {string} id */
export const classOf = (id) => CLASSES[id] ?? CLASSES.special;

/**
 * What the Voice names: a class, or one card.
 * @param {Context} context
 * @param {string | {named: string}} voiced
 */
export const voicedName = ({ names }, voiced) =>
  typeof voiced === 'string' ? classOf(voiced).name : names.card(voiced.named).title;

/** @param {Card} card */
function face({ title, text, class: id }) {
  const { name, sign } = classOf(id);
  return [
    el(
      'span',
      { class: 'treachery-head' },
      drawing(sign),
      el('b', {}, title),
      name !== title && el('small', {}, ` ${name}`),
    ),
    el('span', { class: 'treachery-text' }, ` ${text}`),
  ];
}

/** @param {Card} card */
export const cardFace = (card) => el('div', { class: ['treachery', classOf(card.class).role] }, face(card));

/**
 * @param {Context} context
 * @param {string} id
 */
export function cardButton(context, id) {
  const card = context.names.card(id);
  const describe = () => [
    el('p', {}, card.text),
    el('p', { class: 'muted' }, `${classOf(card.class).name}.`, !context.view.expansion && ` The deck has ${card.copies}.`),
    id === 'karama' && el('p', { class: 'muted' }, 'To be asked about every ability, switch on Hold priority.'),
    OPENERS.includes(id) && el('p', { class: 'muted' }, 'To be asked at every pause, switch on Hold priority.'),
  ];
  return el(
    'button',
    {
      class: ['treachery', classOf(card.class).role],
      'data-key': id,
      'data-treachery': id,
      title: card.text,
      ...clickable(context, { title: card.title, targets: [`card ${id}`], describe }),
    },
    face(card),
  );
}
