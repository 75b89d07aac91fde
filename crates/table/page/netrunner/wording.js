// Short words and prices for options.

import { el } from '../dom.js';
import { icon } from './icons.js';
import { targetsOf } from './targets.js';
import { counted, plain } from './view.js';

/** @import { Option } from '../types.js' */
/** @import { View } from './view.js' */

/** Labels with these verbs spell out their own price. */
const SELF_PRICED = ['use', 'pay'];

/** @param {Option} option */
function isSelfPriced({ meaning }) {
  return SELF_PRICED.includes(meaning.do) || meaning.number !== undefined;
}

/**
 * An option's label without the clicks and credits that `price` shows.
 * @param {Option} option
 */
export function words(option) {
  const label = plain(option.label);
  const { credits, clicks, other = [] } = option.quote;
  if (isSelfPriced(option) || !(credits || clicks)) return label;
  const bare = label.replace(/ \(\d+ (click|credit).*\)$/, '');
  return bare !== label && other.length > 0 ? `${bare}, and ${other.map((part) => part.charAt(0).toLowerCase() + part.slice(1)).join(', ')}` : bare;
}

/**
 * Without the name and place of the card that it is about, for that card's own menu.
 * @param {string} label
 * @param {string} verb
 */
export function wordsOnCard(label, verb) {
  const ability = verb === 'use' && /^Use .*?: /.exec(label);
  if (ability) return label.slice(ability[0].length);
  return ['play', 'install', 'advance', 'rez', 'score'].includes(verb) ? label.replace(/^(\w+) .*?(, and .*)?$/, '$1$2') : label;
}

/** @param {Option} option */
export function price(option) {
  const { clicks = 0, credits = 0 } = option.quote;
  const part = (/** @type {'click' | 'credit'} */ noun, /** @type {number} */ count) =>
    el('span', { class: `price-${noun}`, role: 'img', 'aria-label': counted(count, noun) }, count, icon(noun));
  const priced = credits > 0 || ['rez', 'trash'].includes(option.meaning.do);
  if (option.meaning.do !== 'use' && isSelfPriced(option)) return null;
  return (clicks > 0 || priced) && el('span', { class: 'price' }, clicks > 0 && part('click', clicks), priced && part('credit', credits));
}

/**
 * The attributes by which an option's button previews its card and lights it up on the board.
 * @param {Option} option
 */
export function pointers({ meaning, quote }) {
  const known = /** @type {{card?: {id: string} | null}} */ (quote).card?.id;
  return { 'data-points-to': targetsOf(meaning)[0], 'data-card': known ?? meaning.card?.id ?? meaning.name ?? meaning.ability?.of };
}

/**
 * What passing comes to in the open window.
 * @param {View} view
 * @param {Option[]} options
 */
export function passName(view, options) {
  const own = view.seat === view.active_side;
  switch (view.window) {
    case 'turn_opening':
      return own ? 'Begin turn' : 'Continue';
    case 'before_action':
      return own && view[view.active_side].clicks === 0 ? 'End turn' : 'Continue';
    case 'turn_closing':
      return own ? 'End turn' : 'Continue';
    case 'approach':
      return view.seat === 'corp' && view.servers.some(({ ice }) => ice.some((card) => card.label === view.run?.at && !card.faceup))
        ? 'Do not rez'
        : 'Continue';
    case 'encounter':
      return view.encounter?.subroutines?.some(({ broken }) => !broken) ? 'Let subroutines resolve' : 'Continue';
    default:
      return options.some(({ meaning }) => meaning.do === 'rez') ? 'Continue without rezzing' : 'Continue';
  }
}
