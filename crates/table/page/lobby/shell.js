// The frame around every screen but the table.

import { ApiError } from '../api.js';
import { el, fill } from '../dom.js';
import { sentence } from '../words.js';
import { DEFAULT_GAME, hasDecks, lobbyOf } from './games.js';

/** @import { Child } from '../dom.js' */

/** The first screen leaves the focus where a browser puts it. Later ones move it, so that a screen reader says where it is. */
let navigated = false;
window.addEventListener('hashchange', () => (navigated = true), { capture: true });

/**
 * @param {string} [section] The one that is being shown.
 * @param {string} [game]
 */
export function siteHead(section, game = DEFAULT_GAME) {
  const link = (/** @type {string} */ name, /** @type {string} */ href) =>
    el('a', { href, 'aria-current': name === section ? 'page' : null }, name);
  return el(
    'header',
    { class: 'site-head' },
    el('a', { class: 'site-name', href: '#/' }, el('img', { src: '/page/icon.svg', alt: '' }), 'Rulebound'),
    el(
      'nav',
      { 'aria-label': 'Site' },
      link('Play', lobbyOf(game)),
      hasDecks(game) && link('Decks', `#/decks/${game}`),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {{title: string, section?: 'Play' | 'Decks', game?: string, beside?: Child}} frame `beside` goes next to the
 *   heading.
 * @param {...Child} children
 */
export function showPage(root, { title, section, game, beside }, ...children) {
  if (!root.isConnected) return;
  const heading = el('h1', { tabindex: -1 }, title);
  fill(
    root,
    siteHead(section, game),
    el('main', { class: 'site-main' }, el('div', { class: 'site-title' }, heading, beside), ...children),
  );
  root.className = 'site';
  document.title = `${title} · Rulebound`;
  if (navigated) heading.focus({ preventScroll: true });
}

/**
 * Says why a screen cannot be shown.
 * @param {HTMLElement} root
 * @param {unknown} error
 * @param {() => void} retry
 */
export function showProblem(root, error, retry) {
  const passing = error instanceof ApiError && (error.status === 0 || error.status >= 429);
  showPage(
    root,
    { title: 'This cannot be shown' },
    el(
      'div',
      { class: 'sheet slim' },
      el('p', { role: 'alert' }, sentence(error)),
      el(
        'div',
        { class: 'row' },
        passing && el('button', { type: 'button', class: 'primary', onclick: retry }, 'Try again'),
        el('a', { class: 'button', href: '#/' }, 'Go to the lobby'),
      ),
    ),
  );
}
