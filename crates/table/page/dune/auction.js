// The lot on sale, and where each bidder stands.

import { el } from '../dom.js';
import { cardFace } from './cards.js';
import { emblem, tint } from './looks.js';

/** @import { Context } from './offers.js' */
/** @import { Auction, PlayerView } from './view.js' */

/**
 * @param {Context} context
 * @param {Auction} auction
 * @param {PlayerView} player
 */
function bidder({ view, names }, { bid, passed, opener }, { faction, cards }) {
  const { name, hand_limit } = names.faction(faction);
  const leads = bid?.[0] === faction;
  const out = cards >= hand_limit ? 'Full' : passed.includes(faction) && 'Passed';
  const words = leads ? String(bid[1]) : out || (!bid && opener === faction ? 'Opens' : '–');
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
 */
export function auctionPanel(context, auction) {
  const { view, names } = context;
  const { number, lots, card, bid } = auction;
  const standing = bid ? [el('b', {}, bid[1]), ` from ${names.faction(bid[0]).name}`] : 'No bid yet';
  return el(
    'div',
    { class: 'auction', 'data-key': 'auction' },
    el(
      'p',
      { class: 'spot-head' },
      el('b', {}, number > 0 ? `Lot ${number} of ${lots}` : `Lots for sale: ${lots}`),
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
