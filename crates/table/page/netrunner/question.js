// Sorts a decision's options for the decision bar, and draws the basic actions.

import { el } from '../dom.js';
import { hotkey, keyHint } from '../table/keys.js';
import { counted } from '../words.js';
import { icon } from './icons.js';
import { described } from './targets.js';
import { nameOf, plain } from './view.js';
import { passName, pointers, price, windowText, words } from './wording.js';

/** @import { Choice, Question } from '../table/game.js' */
/** @import { Context, Offer } from './targets.js' */

const BASIC = ['credit', 'draw', 'purge', 'remove_tag', 'run'];
const ON_CARDS = ['play', 'install', 'advance', 'trash_resource'];

/**
 * A basic action. One that cannot be taken stays in its place, and says why when pressed.
 * @param {Context} context
 * @param {{target: string, title: string, short: string, symbol?: string, key?: string}} action
 */
function basicButton(context, { target, title, short, symbol, key }) {
  const [offer] = context.offers([target]).filter(({ meaning }) => BASIC.includes(meaning.do));
  const dear = offer && ((offer.quote.credits ?? 0) > 0 || (offer.quote.clicks ?? 0) > 1);
  return el(
    'button',
    {
      class: ['basic', !offer && 'unavailable'],
      'data-key': target,
      'data-option': offer?.index,
      'data-points-to': target,
      'data-opens': 'above',
      title: offer?.label ?? title,
      onclick: (event) =>
        offer
          ? context.host.choose(event, { option: offer.index })
          : context.openMenu(event, { title, targets: [target] }),
      ...hotkey(key),
    },
    described(
      offer?.label ?? `${title}: not now. Press for the reason.`,
      symbol && icon(symbol),
      short,
      dear && price({ ...offer, quote: { ...offer.quote, clicks: offer.quote.clicks === 1 ? 0 : offer.quote.clicks } }),
      keyHint(key),
    ),
  );
}

/** @param {Context} context */
function basicActions(context) {
  const { seat, servers } = context.view;
  const run = (/** @type {{server: string}} */ { server }) =>
    basicButton(context, {
      target: `server ${server}`,
      title: `Run ${nameOf(server)}`,
      short: servers.length > 4 ? nameOf(server).replace('Remote ', 'R') : nameOf(server),
    });
  const last =
    seat === 'corp'
      ? { target: 'purge', title: 'Purge virus counters', short: 'Purge', symbol: 'virus' }
      : { target: 'remove_tag', title: 'Remove 1 tag', short: 'Untag', symbol: 'tag' };
  return [
    seat === 'runner' &&
      el(
        'div',
        { class: 'basics runs', 'data-key': 'runs' },
        el('span', { class: 'caption', 'aria-hidden': true }, 'Run'),
        servers.map(run),
      ),
    el(
      'div',
      { class: 'basics', 'data-key': 'basics' },
      basicButton(context, { target: 'credit', title: 'Gain 1 credit', short: 'Credit', symbol: 'credit', key: 'C' }),
      basicButton(context, { target: 'draw', title: 'Draw 1 card', short: 'Draw', symbol: 'draw', key: 'D' }),
      basicButton(context, last),
    ),
  ];
}

/**
 * @param {Offer} offer
 * @param {boolean} outranked There are actions or shortcuts, which the player more likely wants.
 * @returns {Choice['place']}
 */
function placeOf({ meaning, quote }, outranked) {
  if (meaning.do === 'pass') return 'pass';
  if (quote.idle) return 'idle';
  return outranked && meaning.do !== 'score' ? 'more' : 'main';
}

/** @param {Context} context */
function waiting({ view }) {
  const whom = view.waiting_for && view.waiting_for !== view.seat ? ` for the ${nameOf(view.waiting_for)}` : '';
  return { text: `Waiting${whom}…`, choices: [] };
}

/**
 * @param {Context} context
 * @returns {Question}
 */
export function question(context) {
  const { view, scene } = context;
  if (!scene.decision || !view.seat) return waiting(context);
  const { options, shortcuts } = scene.decision;
  const inWindow = view.prompt?.question === 'paid_window';
  // A window's options can come together with the actions that follow it.
  const acting =
    view.prompt?.question === 'action' ||
    (inWindow && options.some(({ meaning }) => [...BASIC, ...ON_CARDS].includes(meaning.do)));
  const offers = options
    .map((option, index) => ({ ...option, index }))
    .filter(({ meaning }) => !(acting && BASIC.includes(meaning.do)));
  const labels = offers.map(words);

  /** @type {Choice[]} */
  const choices = offers.map((offer, at) => {
    const { index, meaning } = offer;
    const { note, label: shared } = labels[at];
    const twins = labels.filter((other) => other.label === shared && other.note === note);
    const label = twins.length > 1 ? `${shared} (${twins.indexOf(labels[at]) + 1} of ${twins.length})` : shared;
    return {
      index,
      label: (meaning.do === 'pass' && passName(view, options)) || label,
      note,
      cost: price(offer),
      place: placeOf(offer, acting || shortcuts.length > 0),
      number: meaning.number,
      props: pointers(offer),
    };
  });
  const text = acting
    ? `Take an action: ${counted(view[view.seat].clicks, 'click')} left.`
    : (inWindow && windowText(view)) || plain(view.prompt?.text ?? 'Choose one.');
  return {
    text,
    choices,
    rule: acting ? undefined : view.prompt?.rule,
    controls: acting && basicActions(context).flatMap((it) => it || []),
  };
}
