// The screen that an invite link or an open game leads to.

import { call, catalogue, send } from '../api.js';
import { el, fill } from '../dom.js';
import { loadInvite, loadTickets, saveInvite } from '../storage.js';
import { deckPicker } from './deck-picker.js';
import { deckRulesOf, gameTitle, hasDecks, seatName } from './games.js';
import { openSeats, passesFor, playerNames, sitDown } from './seating.js';
import { duration, nameSetting } from './settings.js';
import { showPage } from './shell.js';
import { attempt, errorLine, tiles } from './widgets.js';

/** @import { Catalogue, Lobby } from '../types.js' */

/**
 * For each game, the seat of the invite link that was last opened. A host's browser has the codes of all its seats.
 * @type {Map<string, string>}
 */
const invitedTo = new Map();

/**
 * Keeps an invite link's code, and gives the address to show in its place.
 * @param {HTMLElement} _root
 * @param {string} id
 * @param {string} seat
 * @param {string} code
 */
export function acceptInvite(_root, id, seat, code) {
  saveInvite(id, seat, code);
  invitedTo.set(id, seat);
  return `#/join/${id}`;
}

/**
 * Ways back to the seats that this browser already has at the game.
 * @param {Lobby} lobby
 */
function waysBack({ id, game }) {
  return loadTickets()
    .filter((ticket) => ticket.id === id)
    .map(({ seat }) =>
      el(
        'a',
        { class: 'button', href: `#/game/${id}/${seat ?? 'spectator'}` },
        seat ? `Go to your seat as the ${seatName(game, seat)}` : 'Watch',
      ),
    );
}

/** @param {Lobby} lobby */
function noSeat(lobby) {
  const why = {
    waiting: 'This game is by invitation. Ask its host for the invite link.',
    playing: 'Every seat at this game is taken. To watch, ask a player for a spectator link.',
    over: 'This game is over, or was called off.',
  };
  return el(
    'div',
    { class: 'sheet slim' },
    el('p', {}, why[lobby.status]),
    el('div', { class: 'row' }, waysBack(lobby), el('a', { class: 'button', href: '#/' }, 'Go to the lobby')),
  );
}

/**
 * @param {Lobby} lobby
 * @param {Catalogue} offered
 * @param {string[]} seats Those that this browser may take, the likeliest first.
 */
function joinForm(lobby, offered, seats) {
  const { id, game, players, timer } = lobby;
  let [seat] = seats;
  const name = nameSetting();
  const deck = players[seat].needs_deck ? deckPicker(deckRulesOf(game), offered, seat, 'own') : undefined;
  const errors = errorLine();
  const chosen = el('b', {}, seatName(game, seat));
  const choices = seats.map((value) => ({ value, label: seatName(game, value) }));

  async function join() {
    const invite = loadInvite(id, seat) ?? undefined;
    const body = { seat, invite, deck: deck?.value(), name: name.value(), passes: passesFor(game, offered, seat) };
    const { token } = await send(id, null, 'join', body);
    saveInvite(id, seat, null);
    sitDown(id, seat, token);
  }

  return el(
    'form',
    { class: 'sheet slim', 'aria-label': 'Join', onsubmit: attempt(errors, join) },
    el(
      'p',
      { class: 'join-words' },
      `Play ${gameTitle(lobby)} as the `,
      chosen,
      ' against ',
      el('b', {}, playerNames(players) || 'whoever joins next'),
      timer ? `, with ${duration(timer)} a turn.` : '.',
    ),
    seats.length > 1 && tiles('Play as', choices, seat, (value) => fill(chosen, seatName(game, (seat = value)))),
    deck?.element ?? (hasDecks(game) && el('p', { class: 'muted' }, 'Your deck is already chosen.')),
    name.element,
    errors,
    el('button', { class: 'primary start' }, 'Join the game'),
    waysBack(lobby),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function mountJoin(root, id) {
  /** @type {Lobby} */
  const lobby = await call('GET', `/api/games/${id}/lobby`);
  const open = lobby.status === 'waiting' ? openSeats(lobby.players) : [];
  const seats = open
    .filter((seat) => lobby.listed || loadInvite(id, seat))
    .sort((a, b) => Number(b === invitedTo.get(id)) - Number(a === invitedTo.get(id)));
  const form = seats.length > 0 ? joinForm(lobby, await catalogue(lobby.game), seats) : noSeat(lobby);
  showPage(root, { title: 'Join a game', game: lobby.game }, form);
}
