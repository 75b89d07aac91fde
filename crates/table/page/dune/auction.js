// The lot on sale, and where each bidder stands.

import { el } from '../dom.js';
import { cardFace } from './cards.js';
import { emblem, tint } from './looks.js';
import { handLimit, linesOf } from './view.js';

/** @import { LogLine } from '../types.js' */
/** @import { Context } from './offers.js' */
/** @import { Auction, PlayerView, RicheseLot } from './view.js' */

/**
 * What a faction last said about this lot. The view forgets that with each higher bid.
 * @param {LogLine[]} log
 * @param {string} faction
 */
function lastWord(log, faction) {
  const start = log.findLastIndex(({ kind }) => ['lot_opened', 'lot_offered', 'forfeited', 'undo'].includes(kind));
  const said = linesOf(log.slice(start), 'bid', 'passed_bid').findLast((line) => line.faction === faction);
  return said && (said.kind === 'bid' ? String(said.amount) : 'Passed');
}

/**
 * @param {Context} context
 * @param {Auction} auction
 * @param {PlayerView} player
 */
function bidder({ view, names, scene }, { bid, passed, opener, number }, { faction, cards }) {
  const { name } = names.faction(faction);
  const leads = bid?.[0] === faction;
  const out = cards >= handLimit(view, names.faction(faction)) ? 'Full' : passed.includes(faction) && 'Passed';
  const words = leads
    ? String(bid[1])
    : out || (number > 0 && lastWord(scene.log, faction)) || (!bid && opener === faction ? 'Opens' : '–');
  const isNext = view.asked.length === 1 && view.asked[0] === faction;
  return el(
    'li',
    { class: [leads && 'leads', isNext && 'next'], title: name, vars: tint(faction), 'data-key': faction },
    emblem(faction),
    el('span', { class: 'sr-only' }, `${name}: `),
    words,
  );
}

/**
 * @param {Context} context
 * @param {Auction} auction
 * @param {string} [title]
 */
export function auctionPanel(context, auction, title) {
  const { view, names } = context;
  const { number, lots, card, bid } = auction;
  const standing = bid ? [el('b', {}, bid[1]), ` from ${names.faction(bid[0]).name}`] : 'No bid yet';
  return el(
    'div',
    { class: 'auction', 'data-key': 'auction' },
    el(
      'p',
      { class: 'spot-head' },
      el('b', {}, title ?? (number > 0 ? `Lot ${number} of ${lots}` : `Lots for sale: ${lots}`)),
      number > 0 && el('span', { class: 'standing-bid' }, standing),
    ),
    card ? cardFace(names.card(card)) : el('div', { class: 'treachery unseen' }, 'An unseen treachery card'),
    el(
      'ul',
      { class: 'bidders' },
      view.players.map((player) => bidder(context, auction, player)),
    ),
  );
}

/**
 * @param {Context} context
 * @param {RicheseLot} lot
 */
export function richesePanel(context, { card, black_market, style, bid, sealed_bid }) {
  const manner = style === 'open' ? 'open bidding' : style === 'silent' ? 'Silent' : 'Once Around';
  const own = sealed_bid === null ? '' : ` (you bid ${sealed_bid})`;
  const auction = { number: 1, lots: 1, card, opener: null, bid, passed: [] };
  return auctionPanel(context, auction, `${black_market ? 'Black Market' : 'Cache card'}, ${manner}${own}`);
}
