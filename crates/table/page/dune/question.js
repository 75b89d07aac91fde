// Sorts a decision's options for the decision bar, and gives the long runs of them a picker.

import { el } from '../dom.js';
import { listed } from '../words.js';
import { classOf, voicedName } from './cards.js';
import { pledgedToMe } from './own.js';
import { buttonGrid, numberPad, tabbed } from './pads.js';
import { ambassadorEffect, terrorEffect } from './tokens.js';
import { wheelPicker } from './wheel.js';

/** @import { Child } from '../dom.js' */
/** @import { Choice, Question } from '../table/game.js' */
/** @import { Context, Offer } from './offers.js' */
/** @import { Forces } from './view.js' */

/** Up to this many mixes of ordinary and elite forces are simply listed. */
const FEW_MIXES = 6;

/** The decisions among cards that are not in the hand, whose texts are therefore not on the screen. */
const TAKING = ['first_card', 'cache_card', 'rummage'];

/** The decisions that are a later step of a larger choice. */
const MIDWAY = [
  'deploy_forces',
  'origin',
  'destination',
  'party',
  'plan',
  'losses_at',
  'bribe_whom',
  'bribe_amount',
  'gift_amount',
  'topic',
  'claim',
  'ask_where',
  'ask_how_many',
  'extend',
];

/**
 * @param {Offer} offer
 * @returns {Forces | undefined}
 */
const forcesOf = ({ kind, of }) => (kind === 'forces' ? of : kind === 'revive' ? of.forces : undefined);

/**
 * @param {Context} context
 * @param {Offer[]} offers
 */
function forcePicker(context, offers) {
  const elites = (/** @type {Offer} */ offer) => String(forcesOf(offer)?.elite);
  const priced = offers.some(({ price }) => price > 0) ? ', and their price' : '';
  const pad = (/** @type {string} */ caption, /** @type {Offer[]} */ some) =>
    numberPad(context, caption + priced, some, (offer) => forcesOf(offer)?.ordinary ?? 0);
  if (offers.every((offer) => elites(offer) === '0')) return pad('Forces', offers);
  if (offers.length <= FEW_MIXES) return null;
  const { elite } = context.names.faction(context.view.me ?? '');
  return tabbed(context, elite, offers, elites, (some) => pad('Other forces', some));
}

/**
 * Each takes some of the options. It leaves them to the list by drawing nothing.
 * @type {{takes: (offer: Offer) => unknown, draw: (context: Context, offers: Offer[]) => Child}[]}
 */
const PICKERS = [
  { takes: ({ kind, of }) => kind === 'plan' && 'dial' in of, draw: wheelPicker },
  { takes: forcesOf, draw: forcePicker },
  {
    takes: ({ kind, of }) => kind === 'plan' && 'support' in of,
    draw: (context, offers) => numberPad(context, purse(context), offers, ({ of }) => of.support),
  },
  {
    takes: ({ kind }) => kind === 'bid',
    draw: (context, offers) => numberPad(context, purse(context), offers, ({ of }) => of),
  },
  {
    takes: ({ kind }) => kind === 'amount',
    draw: (context, offers) => numberPad(context, 'Choose a number', offers, ({ of }) => of),
  },
  {
    takes: ({ kind }) => kind === 'weather_control',
    draw: (context, offers) => numberPad(context, 'Weather Control: sectors', offers, ({ of }) => of),
  },
  {
    takes: ({ kind }) => kind === 'predict',
    draw: (context, offers) =>
      tabbed(
        context,
        'Winner',
        offers,
        ({ of }) => context.names.faction(of.faction).name,
        (some) => numberPad(context, 'Turn', some, ({ of }) => of.turn),
      ),
  },
  {
    takes: ({ kind }) => kind === 'voice',
    draw: (context, offers) =>
      tabbed(
        context,
        'They',
        offers,
        ({ of }) => (of.play ? 'Must play' : 'Must not play'),
        (some) => buttonGrid(context, some, ({ of }) => voicedName(context, of.class)),
      ),
  },
  {
    takes: ({ kind }) => kind === 'bury',
    draw: (context, offers) =>
      tabbed(
        context,
        'It goes',
        offers,
        ({ of }) => (of.on_top ? 'On the deck' : 'Under the deck'),
        (some) => buttonGrid(context, some, ({ of }) => context.names.card(of.card).title),
      ),
  },
  {
    takes: ({ kind }) => kind === 'infiltrate',
    draw: (context, offers) =>
      tabbed(
        context,
        'From',
        offers,
        ({ of }) => (of.from ? context.names.location(of.from) : 'Reserve'),
        (some) => numberPad(context, 'Forces', some, ({ of }) => of.count),
      ),
  },
  {
    takes: ({ of }) => of?.kind === 'ecazPlacement',
    draw: (context, offers) =>
      tabbed(
        context,
        'Ambassador',
        offers,
        ({ of }) => context.names.faction(of.of.token).name,
        (some) => [
          el('p', { class: 'hint' }, `For ${some[0].price} spice. On an entry: ${ambassadorEffect(some[0].of.of.token)}.`),
          buttonGrid(context, some, ({ of }) => context.names.territory(of.of.territory).name),
        ],
      ),
  },
  {
    takes: ({ of }) => of?.kind === 'moritaniPlacement',
    draw: (context, offers) =>
      tabbed(
        context,
        'From',
        offers,
        ({ of }) => (of.of.from ? context.names.territory(of.of.from).name : 'Supply'),
        (some) => buttonGrid(context, some, ({ of }) => context.names.territory(of.of.to).name),
      ),
  },
];

/** @param {Context} context */
function purse(context) {
  const { me, players } = context.view;
  const pledged = pledgedToMe(context);
  const spice = players.find(({ faction }) => faction === me)?.secrets?.spice;
  return `You have ${spice} spice${pledged > 0 ? `, and ${pledged} pledged` : ''}`;
}

/**
 * @param {Context} context
 * @returns {string | false}
 */
function hint(context) {
  const { view, offers } = context;
  const { decision } = view;
  if (view.expansion?.won) return `You have won ${context.names.card(view.expansion.won).title}.`;
  if (decision?.kind === 'ambassador') return `Its effect: ${ambassadorEffect(decision.token)}.`;
  if (['bid', 'richese_bid'].includes(decision?.kind ?? '') && !offers.some(({ kind }) => kind === 'bid'))
    return `${purse(context)}: too little to bid.`;
  if (['ship', 'revive', 'pay'].includes(decision?.kind ?? '')) return `${purse(context)}.`;
  if (decision?.element === 'dial') {
    const needsSpice = view.battle?.sides.some((side) => side.faction === view.me && side.needs_spice);
    return `Win, and you lose what you dial. Lose, and you lose all.${needsSpice ? ' A force counts half unless you pay 1 spice for it.' : ''}`;
  }
  const onMap = offers.some((offer) => ['location', 'territory', 'fight'].includes(offer.kind));
  return onMap && 'Choose a lit place on the map, or from this list.';
}

/**
 * @param {Context} context
 * @param {Offer} offer
 * @returns {Choice}
 */
function toChoice({ names, view }, { index, label, kind, of, aside, targets }) {
  const card = (kind === 'plan' && (of.weapon ?? of.defense)) || (kind === 'card' && of);
  const className = card && classOf(names.card(card).class).name;
  const mimicked = view.decision?.kind === 'mimic' && ambassadorEffect(of);
  const unheld = TAKING.includes(view.decision?.kind ?? '') && card && names.card(card).text;
  const effect = mimicked || unheld || (kind === 'terror' && terrorEffect(of));
  return {
    index,
    label: kind === 'pass' && view.decision?.kind === 'interlude' ? 'Continue' : label,
    note: effect || (className && className !== label ? className : undefined),
    place: kind === 'pass' ? 'pass' : aside ? 'more' : 'main',
    fold: aside,
    props: { 'data-points-to': targets.find((target) => /^(location|territory) /.test(target)) },
  };
}

/** @param {Context} context */
function waiting({ view, names }) {
  const awaited = view.asked.map((faction) => names.faction(faction).name);
  const whom = awaited.length > 3 ? `${awaited.length} players` : listed(awaited);
  return { text: whom ? `Waiting for ${whom}…` : 'Waiting…', choices: [] };
}

/**
 * @param {Context} context
 * @returns {Question}
 */
export function question(context) {
  const { view, scene, offers } = context;
  if (!scene.decision) return waiting(context);
  const chosen = PICKERS.find(({ takes }) => offers.some(takes));
  const picker = chosen?.draw(context, offers.filter(chosen.takes));
  const advice = hint(context);
  return {
    text: view.prompt ?? 'Choose one.',
    detail: advice && el('p', { class: 'hint' }, advice),
    picker,
    isMidway: MIDWAY.includes(view.decision?.kind ?? '') && view.decision?.element !== 'leader',
    choices: offers.filter((offer) => !(picker && chosen?.takes(offer))).map((offer) => toChoice(context, offer)),
  };
}
