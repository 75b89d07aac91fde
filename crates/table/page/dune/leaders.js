// A leader's disc.

import { el } from '../dom.js';
import { tint } from './looks.js';
import { clickable } from './offers.js';
import { strengthOf } from './view.js';

/** @import { Context } from './offers.js' */
/** @import { LeaderView } from './view.js' */

/**
 * @param {Context} context
 * @param {string} leader
 */
const standingOf = ({ view }, leader) => view.players.flatMap((it) => it.leaders).find((it) => it.leader === leader);

/**
 * @param {Context} context
 * @param {LeaderView} [standing]
 */
export function fateWords({ names }, standing) {
  if (standing?.dead) return 'in the Tanks';
  if (standing?.captor) return `a captive of the ${names.faction(standing.captor).name}`;
  const isForeign = standing?.master && standing.master !== names.leader(standing.leader).faction;
  if (isForeign) return `serving the ${names.faction(standing.master ?? '').name}`;
  return standing?.fought ? `fought in ${names.territory(standing.fought).name}` : '';
}

/**
 * @param {Context} context
 * @param {string} leader
 */
export const isOwnTraitor = ({ view, scene }, leader) =>
  view.players.some(({ faction, secrets }) => faction === scene.seat && secrets?.traitors.includes(leader));

/** @param {Context} context */
export const traitorName = ({ scene }) => (scene.seat === 'tleilaxu' ? 'Face Dancer' : 'traitor');

/**
 * @param {Context} context
 * @param {string} leader
 */
function leaderWords(context, leader) {
  const { faction } = context.names.leader(leader);
  const strength = leader === 'zoal' ? 'his opponent’s strength' : `strength ${context.names.leader(leader).strength}`;
  const facts = [
    `${context.names.faction(faction).name} leader of ${strength}`,
    fateWords(context, standingOf(context, leader)),
    isOwnTraitor(context, leader) && `your ${traitorName(context)}`,
  ];
  return facts.filter(Boolean).join(', ');
}

/**
 * @param {Context} context
 * @param {string} leader
 * @param {boolean} [named] The name is written beside the disc.
 */
export function leaderButton(context, leader, named) {
  const { name, faction } = context.names.leader(leader);
  const standing = standingOf(context, leader);
  const isAway = standing?.captor || (standing?.master ?? faction) !== faction;
  const fate = standing?.dead ? 'dead' : isAway ? 'captive' : standing?.fought && 'fought';
  const describe = (/** @type {Context} */ now) => el('p', {}, `${leaderWords(now, leader)}.`);
  const words = `${name}: ${leaderWords(context, leader)}`;
  return el(
    'button',
    {
      class: ['leader', named && 'named', fate, !named && isOwnTraitor(context, leader) && 'traitor'],
      'data-key': leader,
      title: words,
      vars: tint(faction),
      ...clickable(context, { title: name, targets: [`leader ${leader}`], describe }),
    },
    el('b', { class: 'disc', 'aria-hidden': true }, strengthOf(context.names.leader(leader))),
    named && el('span', { 'aria-hidden': true }, name),
    el('span', { class: 'sr-only' }, words),
  );
}
