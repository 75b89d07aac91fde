// Links that carry a secret. It is in the fragment, which no server or proxy sees; main.js takes it from there.

import { send } from '../api.js';
import { el } from '../dom.js';
import { copyField } from './widgets.js';

/** @param {string[]} parts */
const link = (...parts) => `${location.origin}/#/${parts.join('/')}`;

/**
 * @param {string} id
 * @param {string} seat
 * @param {string | null} code A listed game needs none.
 */
export const inviteLink = (id, seat, code) => (code ? link('join', id, seat, code) : link('join', id));

/**
 * Opens the token's seat on another device.
 * @param {string} id
 * @param {string} token
 */
export const seatLink = (id, token) => link('seat', id, token);

/**
 * Makes a new token for watching.
 * @param {string} id
 * @param {string} token
 * @returns {Promise<string>}
 */
export async function spectatorLink(id, token) {
  return link('watch', id, (await send(id, token, 'spectators')).token);
}

/**
 * The seat's link, with what a player must know of it.
 * @param {string} id
 * @param {string} token
 */
export function seatLinkField(id, token) {
  return el(
    'div',
    { class: 'stack' },
    copyField('Link to your seat', seatLink(id, token)),
    el(
      'p',
      { class: 'muted' },
      'Open it on another device to play there. Keep it to yourself: whoever has it sees your cards and moves for you.',
    ),
  );
}

/** Whether links from this page lead anywhere on another computer. */
export const reachesOthers = () => !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
