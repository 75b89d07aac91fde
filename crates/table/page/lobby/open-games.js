// The listed games that have a free seat, kept fresh while the lobby is in sight.

import { call } from '../api.js';
import { el, freshId, patch } from '../dom.js';
import { loadTickets } from '../storage.js';
import { capitalised, listed, sentence } from '../words.js';
import { gameTitle, seatName } from './games.js';
import { openSeats, playerNames } from './seating.js';
import { duration } from './settings.js';

/** @import { Lobby } from '../types.js' */

const REFRESH_MS = 4000;

/** @param {Lobby} lobby */
function row(lobby) {
  const { id, game, players, timer } = lobby;
  const host = playerNames(players);
  const wanted = listed(
    openSeats(players).map((seat) => seatName(game, seat)),
    'or',
  );
  const own = loadTickets().some((ticket) => ticket.id === id && ticket.seat);
  const facts = [gameTitle(lobby), `You would be the ${wanted}`, timer && `${duration(timer)} a turn`];
  return el(
    'li',
    { 'data-key': id },
    el(
      'div',
      { class: 'game-words' },
      el('b', {}, host.startsWith('a guest') ? capitalised(host) : host),
      el('span', { class: 'muted' }, own ? 'Your own game' : facts.filter(Boolean).join(' · ')),
    ),
    el('a', { class: 'button', href: `#/join/${id}`, 'aria-label': `Join ${host} as the ${wanted}` }, 'Join'),
  );
}

/** @returns {{element: HTMLElement, stop: () => void}} */
export function openGames() {
  const heading = freshId();
  const body = el('div', {}, el('p', { class: 'muted' }, 'Looking…'));
  let stopped = false;

  async function refresh() {
    try {
      /** @type {Lobby[]} */
      const games = await call('GET', '/api/games');
      const none = el('p', { class: 'muted' }, 'Nobody is waiting. A game that is open to anyone is listed here.');
      patch(body, games.length > 0 ? el('ul', { class: 'game-list' }, games.map(row)) : none);
    } catch (error) {
      patch(body, el('p', { class: 'error' }, sentence(error)));
    }
  }

  async function poll() {
    while (!stopped) {
      if (!document.hidden) await refresh();
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    }
  }

  poll();
  return {
    element: el(
      'section',
      { class: 'sheet', 'aria-labelledby': heading },
      el('h2', { id: heading }, 'Open games'),
      body,
    ),
    stop: () => void (stopped = true),
  };
}
