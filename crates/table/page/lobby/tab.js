// Which seat this tab holds at a game. Tabs share their tickets, but each keeps its own choice in its history entry, which
// outlasts a reload even where storage is blocked.

import { loadTickets } from '../storage.js';

/** @type {Map<string, string>} */
const held = new Map();

/**
 * Makes this the token for the game's next screens in this tab.
 * @param {string} id
 * @param {string} token
 */
export function holdToken(id, token) {
  held.set(id, token);
}

/**
 * The token for the game whose screen is being opened. Failing a choice, it is the newest for a seat.
 * @param {string} id
 * @returns {string | undefined}
 */
export function tokenFor(id) {
  const tickets = loadTickets().filter((ticket) => ticket.id === id);
  const chosen = history.state?.id === id ? history.state.token : held.get(id);
  const token = chosen ?? (tickets.find((ticket) => ticket.seat) ?? tickets[0])?.token;
  if (token) {
    held.set(id, token);
    history.replaceState({ id, token }, '');
  }
  return token;
}
