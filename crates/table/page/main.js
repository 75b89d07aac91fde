// Shows the screen that the address's fragment names. Browsers never send a fragment, so links can carry secrets there.

import { call } from './api.js';
import { el, fill } from './dom.js';
import { deckRulesOf } from './lobby/games.js';
import { mountHome } from './lobby/home.js';
import { acceptInvite, mountJoin } from './lobby/join.js';
import { showProblem } from './lobby/shell.js';
import { holdToken, tokenFor } from './lobby/tab.js';
import { loadTickets, saveTicket } from './storage.js';
import { mountReview } from './table/review.js';
import { mountTable } from './table/screen.js';

/** @import { State } from './types.js' */

/**
 * Fills `root` and perhaps returns a function that unmounts, or returns the fragment to show in its place.
 * @typedef {(root: HTMLElement, ...parts: string[]) => Outcome | Promise<Outcome>} Screen
 * @typedef {(() => void) | string | void} Outcome
 */

/**
 * @param {(root: HTMLElement, id: string, token: string) => () => void} mount
 * @returns {Screen}
 */
const withToken = (mount) => (root, id) => {
  const token = tokenFor(id);
  return token ? mount(root.appendChild(el('main')), id, token) : `#/join/${id}`;
};

/** @type {Screen} */
async function acceptToken(_root, id, token) {
  /** @type {State} */
  const { seat } = await call('GET', `/api/games/${id}`, { token });
  saveTicket(id, seat, token);
  holdToken(id, token);
  return `#/game/${id}`;
}

/** @type {Screen} */
function chooseSeat(_root, screen, id, seat) {
  const ticket = loadTickets().find((it) => it.id === id && (it.seat ?? 'spectator') === seat);
  if (ticket) holdToken(id, ticket.token);
  return `#/${screen}/${id}`;
}

/**
 * Each `*` stands for a part of the path, which the screen is given.
 * @type {[string, Screen][]}
 */
const ROUTES = [
  ['', mountHome],
  ['play/*', mountHome],
  ['decks/*', (root, game) => deckRulesOf(game).mountDecks(root)],
  ['decks/*/*', (root, game, key) => deckRulesOf(game).mountEditor(root, key)],
  ['game/*', withToken(mountTable)],
  ['review/*', withToken(mountReview)],
  ['(game|review)/*/*', chooseSeat],
  ['join/*', mountJoin],
  ['join/*/*/*', acceptInvite],
  ['(?:seat|watch)/*/*', acceptToken],
];

/** @param {HTMLElement} root */
function open(root) {
  const path = location.hash.replace(/^#\/?/, '');
  for (const [pattern, screen] of ROUTES) {
    const match = new RegExp(`^${pattern.replaceAll('*', '([\\w-]+)')}$`).exec(path);
    if (match) return screen(root, ...match.slice(1));
  }
  throw new Error('There is no such page. If you followed a link, part of it may be missing.');
}

const app = /** @type {HTMLElement} */ (document.getElementById('app'));
/** @type {(() => void) | void} */
let unmount;

async function route() {
  unmount?.();
  unmount = undefined;
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  // Each screen has a root of its own, so one that is slow to load cannot draw over the next.
  const root = el('div');
  fill(app, root);
  scrollTo(0, 0);
  try {
    const outcome = await open(root);
    if (typeof outcome !== 'string') {
      if (root.isConnected) unmount = outcome;
      else outcome?.();
    } else if (root.isConnected) {
      history.replaceState(null, '', outcome);
      await route();
    }
  } catch (error) {
    if (root.isConnected) showProblem(root, error, route);
  }
}

window.addEventListener('hashchange', route);
route();
