// What the table shows until every seat is taken.

import { send } from '../api.js';
import { el } from '../dom.js';
import { forgetTicket, loadInvite } from '../storage.js';
import { seatName } from './games.js';
import { inviteLink, reachesOthers } from './links.js';
import { openSeats } from './seating.js';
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
export function waitingRoom(id, token, { game, seat, players, listed, timer }) {
  const open = openSeats(players);
  const wanted = open.map((it) => `the ${seatName(game, it)}`).join(' and ');

  /** @param {string} invited */
  function invitation(invited) {
    const code = loadInvite(id, invited);
    if (!code && !listed) return el('p', {}, 'The invite link is in the browser that started this game.');
    return copyField(
      open.length > 1 ? `Invite link for the ${seatName(game, invited)}` : 'Invite link',
      inviteLink(id, invited, code),
    );
  }

  function callOff() {
    confirmFirst('Call the game off?', 'Its invite link will no longer work.', 'Call it off', async () => {
      await send(id, token, 'concede');
      forgetTicket({ id, seat });
      location.hash = '#/';
    });
  }

  const how = listed
    ? 'The game is listed in the lobby, and you can also send this link.'
    : 'Send this link to a friend.';
  const heading = el('h1', { tabindex: -1 }, el('span', { class: 'waiting-dot' }), `Waiting for ${wanted}`);
  const room = el(
    'div',
    { class: 'sheet slim waiting-room' },
    heading,
    seat && el('p', {}, `You are the ${seatName(game, seat)}. ${how} The game begins as soon as they join.`),
    seat && open.map(invitation),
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
      el('a', { class: 'button', href: '#/' }, 'Back to the lobby'),
      seat && el('button', { type: 'button', class: 'danger', onclick: callOff }, 'Call the game off'),
    ),
  );
  document.title = `Waiting for ${wanted} · Rulebound`;
  // By then the table has put it on the page.
  queueMicrotask(() => heading.focus());
  return el('div', { class: 'site' }, siteHead(), el('div', { class: 'site-main' }, room));
}
