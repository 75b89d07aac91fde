// What each option is about on the board, and whether it is the choice being asked for or something on the side.

import { territoryOf } from './view.js';

/** @import { Host, Scene } from '../table/game.js' */
/** @import { Child } from '../dom.js' */
/** @import { Option } from '../types.js' */
/** @import { Names } from './names.js' */
/** @import { Tagged, View } from './view.js' */

/**
 * @typedef {object} Offer
 * @property {number} index
 * @property {string} label
 * @property {string} kind
 * @property {any} of
 * @property {number} price
 * @property {string[]} targets Such as `location old_gap:10`, `territory carthag`, `card hajr` or `leader alia`.
 * @property {string} [aside] The heading that it is folded under, if it is not part of the main choice.
 */

/**
 * Something on the board that can be clicked.
 * @typedef {object} Subject
 * @property {string} title
 * @property {string[]} targets
 * @property {(context: Context) => Child} describe
 * @property {boolean} [cautious] A click never chooses at once.
 */

/**
 * What every part of the board draws from.
 * @typedef {object} Context
 * @property {Scene<View>} scene
 * @property {View} view
 * @property {Names} names
 * @property {Host} host
 * @property {Offer[]} offers
 * @property {(event: MouseEvent, subject: Subject, anchor?: HTMLElement) => void} activate Chooses the subject's option,
 *   or opens its menu.
 * @property {number | undefined} draft The dial or the tab that is picked but not yet sent.
 * @property {(value: number) => void} setDraft
 */

/** @type {Record<string, string>} */
const ASIDES = {
  bribe: 'Bribes and gifts',
  gift: 'Bribes and gifts',
  pledge: 'Pledge spice to your ally',
  sponsor: 'Revive your ally’s forces',
  ghola: 'Tleilaxu Ghola',
  truthtrance: 'Truthtrance',
  karama: 'Karama',
  power: 'Karama',
  petition: 'Ask the Tleilaxu for a leader',
  reveal_no_field: 'No-Field',
  distrans: 'Distrans',
  nullentropy_box: 'Nullentropy Box',
  richeseGift: 'Give your ally a card',
  trip_to_gamont: 'Trip to Gamont',
};

/**
 * The card that a kind of move plays.
 * @type {Record<string, string>}
 */
const CARDS = {
  ghola: 'tleilaxu_ghola',
  power: 'karama',
  truthtrance: 'truthtrance',
  hajr: 'hajr',
  weather_control: 'weather_control',
  family_atomics: 'family_atomics',
};

/** The special powers that have a decision of their own. */
const ANSWERS = ['embargo', 'veto', 'leader_gap', 'dictate'];

/**
 * The name of a variant, which is either that name or an object with it as its one key.
 * @param {unknown} variant
 */
const nameOf = (variant) => (typeof variant === 'string' ? variant : Object.keys(variant ?? {})[0]);

/**
 * The card that an expansion's move plays or shows.
 * @param {Tagged} move
 */
function expansionCard({ kind, of }) {
  if (kind === 'declare') return of.kind === 'choamWorthless' ? nameOf(of.of) : of.of?.card;
  return kind === 'play' && ({ sapho: 'juice_of_sapho', semuta: 'semuta_drug' }[nameOf(of)] ?? nameOf(of));
}

/** @param {Tagged} move */
function asideOf(move) {
  const { kind, of } = move;
  const answers = (kind === 'power' && ANSWERS.includes(nameOf(of))) || ['cancel', 'auction_payment'].includes(of?.spent_on);
  return answers ? undefined : (ASIDES[kind] ?? ASIDES[expansionCard(move) || of?.kind]);
}

/** @param {Tagged} move */
function targetsOf(move) {
  const { kind, of } = move;
  const named = (/** @type {string[]} */ ...kinds) => kinds.includes(kind) && of;
  const hero = kind === 'plan' && of.leader === 'cheap_hero' && of.leader;
  const placed = kind === 'declare' && (of.of?.territory ?? of.of?.to);
  const leader = kind === 'plan' ? of.leader?.leader : (of?.leader ?? of?.revive?.leader);
  const about = {
    location: named('location') || (kind === 'infiltrate' && of.from),
    territory: named('territory') || (kind === 'fight' && territoryOf(of.location)) || of?.worm || placed,
    faction: named('faction', 'propose'),
    card: named('card') || CARDS[kind] || hero || expansionCard(move) || of?.card || of?.weapon || of?.defense,
    leader: named('keep_traitor', 'leader', 'petition') || leader,
  };
  return Object.entries(about).flatMap(([what, id]) => (id ? `${what} ${id}` : []));
}

/**
 * @param {Option} option
 * @param {number} index
 * @returns {Offer}
 */
export function toOffer({ label, meaning, quote }, index) {
  const move = /** @type {Tagged} */ (/** @type {unknown} */ (meaning));
  const price = /** @type {{spice?: number}} */ (quote).spice ?? 0;
  return { index, label, kind: move.kind, of: move.of, price, targets: targetsOf(move), aside: asideOf(move) };
}

/**
 * @param {Context} context
 * @param {string[]} targets
 */
export const offersFor = ({ offers }, targets) =>
  offers.filter((offer) => offer.targets.some((target) => targets.includes(target)));

/**
 * What a click does: `choose` its only option, open a `menu` of them, or nothing. An option that spends a card outside a
 * battle plan is always shown before it is taken.
 * @param {Context} context
 * @param {Pick<Subject, 'targets' | 'cautious'>} subject
 */
export function actionOf(context, { targets, cautious }) {
  const [first, ...rest] = offersFor(context, targets);
  if (!first) return undefined;
  const spends = first.kind in CARDS || ['karama', 'play', 'declare', 'petition'].includes(first.kind);
  return cautious || spends || rest.length > 0 ? 'menu' : 'choose';
}

/**
 * The attributes of a subject's button.
 * @param {Context} context
 * @param {Subject} subject
 */
export function clickable(context, subject) {
  return {
    'data-actionable': actionOf(context, subject),
    onclick: (/** @type {MouseEvent} */ event) => context.activate(event, subject),
  };
}
