// The first screen.

import { catalogue } from '../api.js';
import { el } from '../dom.js';
import { loadTickets } from '../storage.js';
import { DEFAULT_GAME, rulesOf } from './games.js';
import { newGameForm } from './new-game.js';
import { openGames } from './open-games.js';
import { showPage } from './shell.js';
import { yourGames } from './your-games.js';

/**
 * @param {HTMLElement} root
 * @returns {Promise<() => void>}
 */
export async function mountHome(root) {
  const rules = rulesOf(DEFAULT_GAME);
  const form = newGameForm(rules, await catalogue(rules.game));
  const open = openGames();
  const yours = yourGames();
  const toYours = () => yours.querySelector('h2')?.focus();
  const beside = loadTickets().length > 0 && el('button', { class: 'to-your-games', onclick: toYours }, 'Your games');
  showPage(
    root,
    { title: `Play ${rules.title}`, section: 'Play', beside },
    el('div', { class: 'home' }, form, el('div', { class: 'home-lists' }, yours, open.element)),
  );
  return open.stop;
}
