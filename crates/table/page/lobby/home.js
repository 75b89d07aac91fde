// The first screen.

import { catalogue } from '../api.js';
import { el } from '../dom.js';
import { loadTickets } from '../storage.js';
import { DEFAULT_GAME, GAMES, lobbyOf, rulesOf } from './games.js';
import { openGames } from './open-games.js';
import { showPage } from './shell.js';
import { yourGames } from './your-games.js';

/** @param {string} chosen */
function gameSwitch(chosen) {
  return el(
    'nav',
    { class: 'game-switch', 'aria-label': 'Game' },
    GAMES.map(({ game, title }) => el('a', { href: lobbyOf(game), 'aria-current': game === chosen }, title)),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} [game]
 * @returns {Promise<() => void>}
 */
export async function mountHome(root, game = DEFAULT_GAME) {
  const rules = rulesOf(game);
  const form = rules.newGameForm(await catalogue(game));
  const open = openGames();
  const yours = yourGames();
  const toYours = () => yours.querySelector('h2')?.focus();
  const beside = [
    gameSwitch(game),
    loadTickets().length > 0 && el('button', { class: 'to-your-games', onclick: toYours }, 'Your games'),
  ];
  showPage(
    root,
    { title: `Play ${rules.title}`, section: 'Play', game, beside },
    el('div', { class: 'home' }, form, el('div', { class: 'home-lists' }, yours, open.element)),
  );
  return open.stop;
}
