// Ties options to the things on the board that they are about. Each such thing has a target: a string that is the same
// whether it is made from the view or from an option's meaning.

import { el } from '../dom.js';
import { ZONES } from './view.js';

/** @import { Child, Props } from '../dom.js' */
/** @import { CardReference, Meaning, Option } from '../types.js' */
/** @import { Host, Scene } from '../table/game.js' */
/** @import { Card, PileName, Side, View } from './view.js' */

/** @typedef {Option & {index: number}} Offer */

/**
 * Something on the board that can be clicked.
 * @typedef {object} Subject
 * @property {string} title
 * @property {string[]} targets
 * @property {Card} [card]
 * @property {string} [where]
 * @property {{side: Side, name: PileName}} [pile] It can be looked through.
 */

/**
 * What every part of the board is drawn from.
 * @typedef {object} Context
 * @property {Scene<View>} scene
 * @property {View} view
 * @property {Host} host
 * @property {(targets: string[]) => Offer[]} offers
 * @property {(event: MouseEvent, subject: Subject) => void} openMenu
 * @property {(side: Side, name: PileName) => void} browse
 */

/** The verbs that answer a question by pointing, so that no menu is needed. */
const POINTING = ['choose', 'new_remote', 'access'];

/** @param {CardReference} card */
function referenceTarget({ label, id, zone, faceup, deck, depth }) {
  if (label !== undefined) return `label ${label}`;
  if (deck !== undefined) return `deck ${deck} ${depth}`;
  return id ? `pile ${zone} ${id} ${faceup}` : `unseen ${zone}`;
}

/**
 * @param {Card} card
 * @param {{side: Side, name: PileName}} [pile] Where it is, if not on the table.
 */
export function cardTarget(card, pile) {
  const deck = card.depth === undefined ? undefined : pile?.side;
  return referenceTarget({ ...card, deck, zone: pile && ZONES[pile.side][pile.name] });
}

/**
 * @param {Meaning} meaning
 * @returns {string[]} The most exact first.
 */
export function targetsOf({ do: verb, card, server, subroutine, from }) {
  if (card) {
    const zone = card.deck ? ZONES[/** @type {Side} */ (card.deck)].deck : card.zone;
    return [referenceTarget(card), ...(zone ? [`zone ${zone}`] : [])];
  }
  if (server) return [`server ${server}`];
  if (subroutine !== undefined) return [`subroutine ${subroutine}`];
  if (from?.hosted_on !== undefined) return [`label ${from.hosted_on}`];
  return [verb];
}

/**
 * @param {Meaning} meaning
 * @param {string[]} targets
 */
export function concerns(meaning, targets) {
  return targetsOf(meaning).some((target) => targets.includes(target));
}

/**
 * Something drawn, with the words that a screen reader says in its place.
 * @param {string} description
 * @param {Child[]} picture
 */
export function described(description, ...picture) {
  // Bare text is not reliably hidden by a parent that has no box of its own.
  const parts = picture.map((part) => (typeof part === 'string' && part ? el('span', {}, part) : part));
  return [
    el('span', { class: 'sr-only' }, description),
    el('span', { class: 'picture', 'aria-hidden': true }, ...parts),
  ];
}

/**
 * A subject's button: it takes the option that points to it, or else opens its menu.
 * @param {Context} context
 * @param {Subject} subject
 * @param {Props & {description: string}} props
 * @param {Child[]} picture
 */
export function control(context, subject, { description, ...props }, ...picture) {
  const offers = context.offers(subject.targets);
  const live = offers.filter((offer) => !offer.quote.idle);
  const [first] = offers;
  const direct =
    offers.length === 1 && POINTING.includes(first.meaning.do) && targetsOf(first.meaning)[0] === subject.targets[0];

  /** @param {MouseEvent} event */
  function onclick(event) {
    // A finger cannot hover to read a card before choosing it.
    const unread = event instanceof PointerEvent && event.pointerType === 'touch' && subject.card?.id;
    if (direct && !unread) context.host.choose(event, { option: first.index });
    else if (subject.pile?.name === 'discard' && !subject.targets[0].startsWith('server'))
      context.browse(subject.pile.side, 'discard');
    else context.openMenu(event, subject);
  }

  const state = direct
    ? 'Press to choose it.'
    : live.length > 0
      ? `${live.length === 1 ? 'Has an option' : `Has ${live.length} options`}.`
      : '';
  return el(
    'button',
    {
      ...props,
      'data-target': subject.targets[0],
      'data-actionable': offers.length > 0 && (direct ? 'choice' : live.length > 0 ? 'menu' : 'idle'),
      'data-option': direct ? first.index : undefined,
      'aria-haspopup': direct ? undefined : 'dialog',
      onclick,
    },
    described(`${description}. ${state}`, ...picture),
  );
}
