// The screen that an invite link or an open game leads to.

import { call, catalogue, send } from '../api.js';
import { el } from '../dom.js';
import { loadInvite, loadTickets, saveInvite } from '../storage.js';
import { deckPicker } from './deck-picker.js';
import { rulesOf, seatName } from './games.js';
import { openSeats, passesFor, playerNames, sitDown } from './seating.js';
import { duration, nameSetting } from './settings.js';
import { showPage } from './shell.js';
import { attempt, errorLine } from './widgets.js';

/** @import { Catalogue, Lobby } from '../types.js' */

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
 * @param {string} seat
 */
function joinForm(lobby, offered, seat) {
  const { id, game, players, timer } = lobby;
  const rules = rulesOf(game);
  const name = nameSetting();
  const deck = players[seat].needs_deck ? deckPicker(rules, offered, seat, 'own') : undefined;
  const errors = errorLine();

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
      `Play ${rules.title} as the `,
      el('b', {}, seatName(game, seat)),
      ' against ',
      el('b', {}, playerNames(players) || 'whoever joins next'),
      timer ? `, with ${duration(timer)} a turn.` : '.',
    ),
    deck?.element ?? el('p', { class: 'muted' }, 'Your deck is already chosen.'),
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
  const seat = open.find((it) => loadInvite(id, it)) ?? (lobby.listed ? open[0] : undefined);
  showPage(root, { title: 'Join a game' }, seat ? joinForm(lobby, await catalogue(lobby.game), seat) : noSeat(lobby));
}
