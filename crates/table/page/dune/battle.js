// A battle: the two sides and their plans, as far as the player knows them.

import { el } from '../dom.js';
import { voicedName } from './cards.js';
import { isOwnTraitor, traitorName } from './leaders.js';
import { tinted } from './lines.js';
import { emblem, tint } from './looks.js';
import { inHalves, linesOf, strengthOf } from './view.js';
import { draftDial, wheelFace } from './wheel.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from './offers.js' */
/** @import { Battle, Plan, Side } from './view.js' */

/** @typedef {{faction: string, plan: Partial<Plan>, status?: string, notes?: unknown[], isOver?: boolean}} Column */

/** In the order in which they are chosen. */
const PARTS = /** @type {const} */ (['leader', 'kwisatz', 'weapon', 'defense', 'dial', 'support']);
const KWISATZ_STRENGTH = 2;
/** The halves on a small wheel. */
const FULL_WHEEL = 40;
/** The lines that tell how a battle ended. */
const OUTCOMES = ['traitor_shown', 'explosion', 'leader_killed', 'kwisatz_killed', 'battle_ends'];

/**
 * The parts of a side's plan that are settled and known. An unfinished plan has a blank value in each of the others.
 * @param {Context} context
 * @param {Side} side
 * @returns {Partial<Plan>}
 */
function knownPlan(context, { faction, plan, sealed, told_part }) {
  const { me, decision } = context.view;
  if (!plan || sealed) return plan ?? told_part ?? {};
  const reached = faction === me && decision?.kind === 'plan' ? PARTS.indexOf(decision.element) : 0;
  const settled = PARTS.filter((part, at) => at < reached || (plan[part] && plan[part] !== 'nobody'));
  const dial = faction === me ? draftDial(context) : undefined;
  return {
    ...Object.fromEntries(settled.map((part) => [part, plan[part]])),
    ...told_part,
    ...(dial !== undefined && { dial }),
  };
}

/**
 * @param {Context} context
 * @param {Column} column
 */
function planColumn(context, { faction, plan, status, notes = [], isOver }) {
  const { names } = context;
  const { leader: commander, kwisatz, weapon, defense, dial, support } = plan;
  const leader = typeof commander === 'object' ? names.leader(commander.leader) : undefined;
  const strength = (leader?.strength ?? 0) + (kwisatz ? KWISATZ_STRENGTH : 0);
  const leaderName = leader ? `${leader.name} (${strengthOf(leader)})` : commander === 'nobody' ? 'None' : 'Cheap Hero';
  const isTraitor = !isOver && leader && faction !== context.scene.seat && isOwnTraitor(context, leader.id);
  const title = (/** @type {string | null | undefined} */ card) =>
    card ? names.card(card).title : card === null && 'None';
  const row = (/** @type {string} */ name, /** @type {Child} */ value) => [
    el('dt', {}, name),
    el('dd', { class: !value && 'muted' }, value || '?'),
  ];
  return el(
    'div',
    { class: 'battle-side', vars: tint(faction), 'data-key': faction },
    el(
      'div',
      { class: 'battle-side-head' },
      wheelFace(dial ?? null, Math.max(FULL_WHEEL, dial ?? 0)),
      el('p', {}, el('b', {}, emblem(faction), names.faction(faction).name), el('small', {}, status)),
      dial !== undefined && el('span', { class: 'sr-only' }, `Dial ${dial / 2}`),
    ),
    el(
      'dl',
      {},
      row('Leader', commander && `${leaderName}${kwisatz ? ` + Kwisatz Haderach (${KWISATZ_STRENGTH})` : ''}`),
      row('Weapon', title(weapon)),
      row('Defense', title(defense)),
      !!support && row('Spice', support),
      !isOver && commander && dial !== undefined && row('At best', el('b', {}, inHalves(dial + 2 * strength))),
    ),
    [...notes, isTraitor && `Your ${traitorName(context)}`].flatMap((note) =>
      note ? el('p', { class: 'battle-note' }, String(note)) : [],
    ),
  );
}

/**
 * @param {Context} context
 * @param {Battle} battle
 */
export function battlePanel(context, { territory, sides, revealed }) {
  const { names } = context;
  const columns = sides.map((side) => {
    const { faction, forces, voice, told, partner } = side;
    const fighter = faction === 'ecaz' ? (partner ?? faction) : faction;
    const notes = [
      voice && `Voice: must ${voice.play ? '' : 'not '}play: ${voicedName(context, voice.class)}`,
      told && `Prescience: ${told} foreseen`,
      !revealed && side.has_kwisatz && 'Has the Kwisatz Haderach',
      partner && `Beside ${names.faction(partner).name}: half of the Ecaz forces add to the dial`,
      forces.elite > 0 && !side.elites_double && fighter !== 'richese' && `${names.faction(fighter).elite} count as one`,
    ];
    const status = `${names.forces(fighter, forces)}${side.sealed && !revealed ? ' · ready' : ''}`;
    return planColumn(context, { faction, plan: knownPlan(context, side), status, notes });
  });
  return el(
    'div',
    { class: 'battle', 'data-key': 'battle' },
    el(
      'p',
      { class: 'spot-head' },
      el('b', {}, `Battle in ${names.territory(territory).name}`),
      el('small', {}, `${names.faction(sides[0].faction).name} wins a tie`),
    ),
    el('div', { class: 'battle-sides' }, columns),
  );
}

/**
 * The last battle that has ended since the player's last move. Bots finish one too fast for its plans to be read.
 * @param {Context} context
 */
export function lastBattle(context) {
  const { log, recent } = context.scene;
  const ending = linesOf(recent, 'battle_ends').at(-1);
  // By the next revival it is stale news, even to a player who has not been asked anything since.
  const isStale =
    ending && linesOf(recent.slice(recent.indexOf(ending)), 'phase_begins').some((it) => it.phase === 'revival');
  if (!ending || isStale) return null;
  const at = log.lastIndexOf(ending);
  const start = log.findLastIndex(({ kind }, index) => index < at && kind === 'battle_begins');
  const end = log.findIndex(({ kind }, index) => index > at && ['battle_begins', 'phase_begins'].includes(kind));
  const lines = log.slice(start, end < 0 ? undefined : end);
  const [opening] = linesOf(lines, 'battle_begins');
  if (!opening) return null;
  // After an undo, a plan can have been revealed twice.
  const plans = new Map(linesOf(lines, 'plan_revealed').map(({ faction, plan }) => [faction, plan]));
  const columns = [...plans].map(([faction, plan]) =>
    planColumn(context, { faction, plan, status: faction === ending.winner ? 'Won' : 'Lost', isOver: true }),
  );
  const sincePlans = lines.slice(lines.findLastIndex(({ kind }) => kind === 'plan_revealed'));
  const outcome = linesOf(sincePlans, ...OUTCOMES).map(({ text }) => text);
  return {
    outcome: el('p', { class: 'spot-note' }, 'Last battle: ', tinted(outcome.join(' '))),
    panel: el(
      'div',
      { class: 'battle', 'data-key': 'battle' },
      el(
        'p',
        { class: 'spot-head' },
        el('b', {}, `After the battle in ${context.names.territory(opening.territory).name}`),
      ),
      el('div', { class: 'battle-sides' }, columns),
      el('p', { class: 'battle-outcome' }, tinted(outcome.join(' '))),
    ),
  };
}
