// What the table shows until every seat is taken.

import { send } from '../api.js';
import { el } from '../dom.js';
import { forgetTicket, loadInvite } from '../storage.js';
import { listed as inWords } from '../words.js';
import { gameTitle, lobbyOf, seatName } from './games.js';
import { inviteLink, reachesOthers } from './links.js';
import { openSeats, playerNames } from './seating.js';
import { duration } from './settings.js';
import { siteHead } from './shell.js';
import { confirmFirst, copyField } from './widgets.js';

/** @import { State } from '../types.js' */

/**
 * @param {string} id
 * @param {string} token
 * @param {State} state
 * @returns {HTMLElement}
 */
export function waitingRoom(id, token, state) {
  const { game, seat, players, listed, timer } = state;
  const open = openSeats(players);
  const several = open.length > 1;
  const wanted = open.length > 2 ? `${open.length} players` : inWords(open.map((it) => `the ${seatName(game, it)}`));
  const isDuel = Object.keys(players).length === 2;
  const seated = playerNames(players, seat);

  /** @param {string} invited */
  function invitation(invited) {
    const code = loadInvite(id, invited);
    return copyField(
      isDuel ? 'Invite link' : `Invite link for the ${seatName(game, invited)}`,
      inviteLink(id, invited, code),
    );
  }

  function callOff() {
    confirmFirst('Call the game off?', 'Nobody will be able to join it.', 'Call it off', async () => {
      await send(id, token, 'concede');
      forgetTicket({ id, seat });
      location.hash = '#/';
    });
  }

  const invitable = open.filter((it) => listed || loadInvite(id, it));
  const links = several ? 'these links' : 'this link';
  const how = listed
    ? `The game is listed in the lobby, and you can also send ${links}.`
    : invitable.length === 0
      ? 'Invite links are in the browser that started this game.'
      : `Send ${several ? 'each link' : links} to a friend.`;
  const heading = el('h1', { tabindex: -1 }, el('span', { class: 'waiting-dot' }), `Waiting for ${wanted}`);
  const room = el(
    'div',
    { class: 'sheet slim waiting-room' },
    heading,
    seat && el('p', {}, `You are the ${seatName(game, seat)}. ${how} The game begins as soon as they join.`),
    seat && invitable.map(invitation),
    !isDuel && el('p', { class: 'muted' }, `${gameTitle(state)}.`, seated && ` Seated so far: ${seated}.`),
    timer && el('p', { class: 'muted' }, `Each player has ${duration(timer.seconds)} a turn.`),
    seat &&
      !reachesOthers() &&
      el(
        'p',
        { class: 'muted' },
        'This address works only on this computer. To let another device in, start the server with ',
        el('code', {}, '--listen'),
        ' and open it by an address that both can reach.',
      ),
    el(
      'div',
      { class: 'row' },
      el('a', { class: 'button', href: lobbyOf(game) }, 'Back to the lobby'),
      seat && el('button', { type: 'button', class: 'danger', onclick: callOff }, 'Call the game off'),
    ),
  );
  document.title = `Waiting for ${wanted} · Rulebound`;
  // By then the table has put it on the page.
  queueMicrotask(() => heading.focus());
  return el('div', { class: 'site' }, siteHead(undefined, game), el('div', { class: 'site-main' }, room));
}
