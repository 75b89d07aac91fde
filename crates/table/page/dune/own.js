// What only the player knows: spice, cards, traitors and a prediction.

import { el } from '../dom.js';
import { cardButton } from './cards.js';
import { leaderButton } from './leaders.js';
import { emblem, tint } from './looks.js';

/** @import { Context } from './offers.js' */

/** A hand with more cards than this shows only their names. */
const ROOMY_HAND = 5;

/**
 * The spice that the player's ally has set aside for them.
 * @param {Context} context
 */
export function pledgedToMe({ view }) {
  return view.players.find(({ ally }) => ally && ally === view.me)?.pledge ?? 0;
}

/** @param {Context} context */
export function ownPanel(context) {
  const { view, names, scene } = context;
  const player = view.players.find(({ faction }) => faction === scene.seat);
  if (!player?.secrets) return null;
  const { spice, hand, traitors, prediction, storm_dial } = player.secrets;
  const captives = view.players
    .flatMap(({ leaders }) => leaders)
    .filter((it) => it.captor === player.faction && !it.dead);
  const pledged = pledgedToMe(context);

  const leaderRow = (/** @type {string} */ name, /** @type {string[]} */ leaders) =>
    leaders.length > 0 &&
    el(
      'div',
      { class: 'own-row', 'data-key': name },
      el('span', { class: 'caption' }, name),
      leaders.map((leader) => leaderButton(context, leader, true)),
    );
  const fact = (/** @type {string} */ name, /** @type {string} */ words) =>
    el('p', { class: 'own-row' }, el('span', { class: 'caption' }, name), words);

  return el(
    'div',
    {
      class: ['own-pieces', hand.length > ROOMY_HAND && 'crowded'],
      role: 'toolbar',
      'aria-label': 'Your pieces',
      'data-key': 'own',
      'data-hotkey': 'H',
      vars: tint(player.faction),
    },
    el(
      'p',
      { class: 'own-head' },
      emblem(player.faction),
      el('span', { class: 'caption' }, 'Behind your shield'),
      el('span', { class: 'own-spice' }, el('b', {}, spice), ' spice', pledged > 0 && ` + ${pledged}`),
    ),
    el(
      'div',
      { class: 'own-hand', 'data-key': 'hand' },
      hand.map((id) => cardButton(context, id)),
      hand.length === 0 && el('p', { class: 'muted' }, 'No cards'),
    ),
    leaderRow(`${player.faction === 'tleilaxu' ? 'Face Dancer' : 'Traitor'}${traitors.length > 1 ? 's' : ''}`, traitors),
    leaderRow(
      'Captives',
      captives.map(({ leader }) => leader),
    ),
    prediction && fact('Prediction', `${names.faction(prediction.faction).name} on turn ${prediction.turn}`),
    storm_dial !== null && fact('Storm dial', String(storm_dial)),
  );
}
