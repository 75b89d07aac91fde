// Short words and prices for options.

import { el } from '../dom.js';
import { counted } from '../words.js';
import { icon } from './icons.js';
import { targetsOf } from './targets.js';
import { approached, plain } from './view.js';

/** @import { Option } from '../types.js' */
/** @import { View } from './view.js' */

/** Labels with these verbs spell out their own price. */
const SELF_PRICED = ['use', 'pay'];

/** @param {Pick<Option, 'meaning'>} option */
function isSelfPriced({ meaning }) {
  return SELF_PRICED.includes(meaning.do) || meaning.number !== undefined;
}

/** The verbs that say all that is needed in the menu of their card. */
const PLAIN_VERBS = ['play', 'install', 'advance', 'rez', 'score'];

/**
 * An option's label without the clicks and credits that `price` shows, and with an ability's text or any further cost
 * set apart as a note.
 * @param {Pick<Option, 'label' | 'meaning'> & Partial<Option>} option
 * @returns {{label: string, note?: string}}
 */
export function words({ label: full, meaning, quote }) {
  const label = plain(full);
  if (meaning.do === 'use' || meaning.do === 'trigger') {
    // A title can have a colon of its own.
    const title = quote?.card?.title && label.includes(quote.card.title) ? quote.card.title : '';
    const colon = label.indexOf(': ', label.indexOf(title) + title.length);
    const text = label.slice(colon + 2);
    const unpriced = quote && meaning.do === 'use' ? text.replace(/^(Pay \d+ credits?|Spend \d+ clicks?): /, '') : text;
    return colon < 0 ? { label } : { label: label.slice(0, colon), note: unpriced };
  }
  if (!quote || isSelfPriced({ meaning }) || !(quote.credits || quote.clicks)) return { label };
  const bare = label.replace(/ \(\d+ (click|credit).*\)$/, '');
  return { label: bare, note: bare !== label && quote.other?.length ? `Also: ${quote.other.join(', ')}` : undefined };
}

/**
 * The same without the name and place of the card, for that card's own menu.
 * @param {Parameters<typeof words>[0]} option
 * @param {string} title
 * @returns {{label: string, note?: string}}
 */
export function wordsOnCard(option, title) {
  const { label, note } = words({ ...option, label: option.label.replace(title, 'it') });
  if (option.meaning.do === 'use' && note) return { label: note };
  return { label: PLAIN_VERBS.includes(option.meaning.do) ? label.split(' ')[0] : label, note };
}

/** @param {Option} option */
export function price(option) {
  const { clicks = 0, credits = 0 } = option.quote;
  const part = (/** @type {'click' | 'credit'} */ noun, /** @type {number} */ count) =>
    el('span', { class: `price-${noun}`, role: 'img', 'aria-label': counted(count, noun) }, count, icon(noun));
  const priced = credits > 0 || ['rez', 'trash'].includes(option.meaning.do);
  if (option.meaning.do !== 'use' && isSelfPriced(option)) return null;
  return (
    (clicks > 0 || priced) &&
    el('span', { class: 'price' }, clicks > 0 && part('click', clicks), priced && part('credit', credits))
  );
}

/**
 * The attributes by which an option's button previews its card and lights it up on the board.
 * @param {Option} option
 */
export function pointers({ meaning, quote }) {
  return {
    'data-points-to': targetsOf(meaning)[0],
    'data-card': quote.card?.id ?? meaning.card?.id ?? meaning.name ?? meaning.ability?.of,
  };
}

/**
 * What passing comes to, where the engine's word for it is only "Pass".
 * @param {View} view
 * @param {Option[]} options
 */
export function passName(view, options) {
  const question = view.prompt?.question;
  if (question === 'interrupt') return 'Let it happen';
  if (question === 'reaction') return 'Do not resolve any';
  if (question !== 'paid_window') return undefined;
  const own = view.seat === view.active_side;
  switch (view.window) {
    case 'turn_opening':
      return own ? 'Begin turn' : 'Continue';
    case 'before_action':
      return own && view[view.active_side].clicks === 0 ? 'End turn' : 'Continue';
    case 'turn_closing':
      return own ? 'End turn' : 'Continue';
    case 'approach':
      return view.seat === 'corp' && approached(view)?.faceup === false ? 'Do not rez' : 'Continue';
    case 'encounter':
      return view.encounter?.subroutines?.some(({ broken }) => !broken) ? 'Let subroutines resolve' : 'Continue';
    default:
      return options.some(({ meaning }) => meaning.do === 'rez') ? 'Continue without rezzing' : 'Continue';
  }
}

/**
 * The question of a window in a run, where the dock shows the rest and room is short.
 * @param {View} view
 * @returns {string | undefined}
 */
export function windowText(view) {
  const { encounter, seat, window } = view;
  if (window === 'encounter' && encounter) {
    const left = encounter.subroutines?.filter(({ broken }) => !broken).length ?? 0;
    const state = left > 0 ? `has ${counted(left, 'unbroken subroutine')}` : 'has no unbroken subroutine';
    return `${encounter.title ?? 'The ice'} ${state}.`;
  }
  const ice = window === 'approach' ? approached(view) : undefined;
  return ice && `${seat === 'runner' ? 'You approach' : 'The Runner approaches'} ${ice.title ?? 'unrezzed ice'}.`;
}
