// Taking a seat.

import { loadPasses, saveInvite, saveTicket } from '../storage.js';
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
 * Who sits in the other seats, such as "Ada" or "the heuristic bot".
 * @param {Record<string, Player>} players
 * @param {string | null} [except]
 * @param {string} [joiner]
 */
export function playerNames(players, except = null, joiner = ' and ') {
  return Object.entries(players)
    .filter(([seat, player]) => seat !== except && !player.open)
    .map(([, { name, bot }]) => (bot ? `the ${bot} bot` : (name ?? 'a guest')))
    .join(joiner);
}
