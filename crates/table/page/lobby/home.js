// The first screen.

import { catalogue } from '../api.js';
import { el } from '../dom.js';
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
  showPage(
    root,
    { title: `Play ${rules.title}`, section: 'Play' },
    el('div', { class: 'home' }, form, el('div', { class: 'home-lists' }, yourGames(), open.element)),
  );
  return open.stop;
}
