// Taking a seat.

import { loadPasses, saveInvite, saveTicket } from '../storage.js';
import { listed } from '../words.js';
import { holdToken } from './tab.js';

/** @import { Catalogue, Created, Player } from '../types.js' */

/**
 * The standing passes that the player last had in this seat, or else the usual ones.
 * @param {string} game
 * @param {Catalogue} catalogue
 * @param {string} seat
 */
export function passesFor(game, catalogue, seat) {
  const saved = loadPasses(game, seat);
  return catalogue.passes
    .filter((pass) => pass.seats.includes(seat) && (saved ? saved.includes(pass.name) : pass.default.includes(seat)))
    .map((pass) => pass.name);
}

/**
 * Keeps the token and goes to the table.
 * @param {string} id
 * @param {string} seat
 * @param {string} token
 */
export function sitDown(id, seat, token) {
  saveTicket(id, seat, token);
  holdToken(id, token);
  location.hash = `#/game/${id}`;
}

/**
 * @param {Created} created
 * @param {string} seat
 */
export function enterNewGame({ id, tokens, invites = {} }, seat) {
  for (const [invited, code] of Object.entries(invites)) saveInvite(id, invited, code);
  sitDown(id, seat, tokens[seat]);
}

/** @param {Record<string, Player>} players */
export const openSeats = (players) => Object.keys(players).filter((seat) => players[seat].open);

/**
 * Who sits in the other seats, such as "Ada", "the heuristic bot" or "Ada, a guest and 3 bots".
 * @param {Record<string, Player>} players
 * @param {string | null} [except]
 */
export function playerNames(players, except = null) {
  const seated = Object.keys(players).flatMap((seat) => (seat === except || players[seat].open ? [] : players[seat]));
  const bots = seated.filter(({ bot }) => bot).map(({ bot }) => `the ${bot} bot`);
  const guests = seated.filter(({ bot, name }) => !bot && !name).map(() => 'a guest');
  return listed([
    ...seated.flatMap(({ bot, name }) => (!bot && name) || []),
    ...(guests.length > 1 ? [`${guests.length} guests`] : guests),
    ...(bots.length > 1 ? [`${bots.length} bots`] : bots),
  ]);
}
