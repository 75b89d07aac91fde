// A panel for each faction, in storm order.

import { drawing, el } from '../dom.js';
import { playerName } from '../table/game.js';
import { leaderButton } from './leaders.js';
import { emblem, tint } from './looks.js';
import { clickable } from './offers.js';
import { KWISATZ_WAKES, factionSheet } from './sheet.js';
import { tokenRemarks } from './tokens.js';
import { count, handLimit } from './view.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from './offers.js' */
/** @import { Forces, PlayerView } from './view.js' */

/**
 * @param {string} name
 * @param {string} words
 * @param {...Child} value
 */
const figure = (name, words, ...value) =>
  el(
    'span',
    { class: 'faction-figure', 'data-figure': name.toLowerCase(), title: words },
    el('small', {}, name),
    el('b', {}, ...value),
  );

/** @param {Forces} forces */
const forceFigure = (forces) => [count(forces), forces.elite > 0 && el('small', {}, `★${forces.elite}`)];

/**
 * What is so only now and then.
 * @param {Context} context
 * @param {PlayerView} player
 */
function remarks(context, { faction, ally, offers, bribes, pledge, captured, secrets }) {
  const { view, names, scene } = context;
  const isAwake = faction === 'atreides' && (view.kwisatz_losses ?? 0) >= KWISATZ_WAKES;
  const texts = [
    ally && [emblem(ally), `Ally: ${names.faction(ally).name}`],
    offers.length > 0 && `Offers an alliance to ${offers.map((to) => names.faction(to).name).join(', ')}`,
    secrets && faction !== scene.seat && `${secrets.spice} spice`,
    pledge && `Pledged ${pledge}`,
    bribes > 0 && `${bribes} in bribes`,
    captured > 0 && `${captured} captured`,
    isAwake && `Kwisatz Haderach${view.kwisatz_dead ? ' dead' : ''}`,
    view.active === faction && view.karama_rate && 'Ships at half price',
    ...tokenRemarks(context, faction),
  ];
  return texts.flatMap((text) => (text ? el('span', { class: 'remark' }, text) : []));
}

/**
 * @param {Context} context
 * @param {PlayerView} player
 */
function factionPanel(context, player) {
  const { view, names, scene } = context;
  const { faction, reserve, tanks, cards, strongholds } = player;
  const [{ name }, limit] = [names.faction(faction), handLimit(view, names.faction(faction))];
  const [held, needed] = strongholds;
  const isAsked = view.asked.includes(faction);
  const isOwn = faction === view.me && !scene.players[faction].bot;
  const describe = (/** @type {Context} */ now) => factionSheet(now, faction);
  return el(
    'div',
    {
      class: ['faction', isAsked && 'asked', view.winners?.includes(faction) && 'victor'],
      role: 'group',
      'aria-label': name,
      'data-key': faction,
      vars: tint(faction),
    },
    el(
      'div',
      { class: 'faction-head' },
      el(
        'button',
        {
          class: 'faction-title',
          title: 'Abilities and leaders',
          ...clickable(context, { title: name, targets: [`faction ${faction}`], describe, cautious: true }),
        },
        emblem(faction),
        name,
      ),
      el('span', { class: ['faction-player', isOwn && 'own'] }, isOwn ? 'You' : playerName(scene.players[faction])),
      isAsked &&
        el(
          'span',
          {
            class: 'hourglass',
            role: 'img',
            'aria-label': 'The game waits for them',
            title: 'The game waits for them',
          },
          drawing('M6 3h12M6 21h12M7 3q0 6 5 9-5 3-5 9M17 3q0 6-5 9 5 3 5 9'),
        ),
      el(
        'span',
        {
          class: ['holds', held >= needed - 1 && 'close'],
          title: `${held} of the ${needed} strongholds that would win`,
        },
        drawing('M5 21V4h3.5v3h2V4h3v3h2V4H19v17z'),
        el('span', { class: 'sr-only' }, 'Strongholds: '),
        `${held}/${needed}`,
      ),
    ),
    el(
      'div',
      { class: 'faction-body' },
      figure('Reserve', names.forces(faction, reserve), forceFigure(reserve)),
      figure('Tanks', names.forces(faction, tanks), forceFigure(tanks)),
      figure('Cards', `${cards} of at most ${limit}`, cards, el('small', {}, `/${limit}`)),
      el(
        'span',
        { class: 'discs' },
        player.leaders.map(({ leader }) => leaderButton(context, leader)),
      ),
    ),
    el('div', { class: 'remarks' }, remarks(context, player)),
  );
}

/** @param {Context} context */
export function factionList(context) {
  return el(
    'div',
    { class: 'factions', role: 'toolbar', 'aria-label': 'Factions, in storm order', 'data-hotkey': 'F' },
    context.view.players.map((player) => factionPanel(context, player)),
  );
}
