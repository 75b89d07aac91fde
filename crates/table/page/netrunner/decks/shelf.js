// The list of the player's decks and the built-in ones.

import { catalogue } from '../../api.js';
import { el } from '../../dom.js';
import { showPage } from '../../lobby/shell.js';
import { loadDecks } from '../../storage.js';
import { counted } from '../../words.js';
import { builtInName, deckCover } from './cover.js';
import { GAME, SIDES, copiesIn, editorLink, sizeOf } from './deck.js';
import { pasteDeck } from './paste.js';

/** @import { Child } from '../../dom.js' */
/** @import { Catalogue, Deck } from '../../types.js' */

/**
 * @param {Catalogue} offered
 * @param {Deck} deck
 * @param {string} key
 * @param {...Child} notes
 */
function entry(offered, deck, key, ...notes) {
  const words = el('span', { class: 'shelf-words' }, el('b', {}, deck.name), ...notes);
  return el('li', {}, el('a', { class: 'shelf-deck', href: editorLink(key) }, words, deckCover(deck, offered)));
}

/** @param {HTMLElement} root */
export async function mountShelf(root) {
  const offered = await catalogue(GAME);
  const drafts = loadDecks(GAME, 'draft');
  const saved = loadDecks(GAME);
  const has = (/** @type {{key: string}[]} */ decks, /** @type {string} */ key) =>
    decks.some((deck) => deck.key === key);

  const own = [...drafts.filter(({ key }) => !has(saved, key)), ...saved].map((deck) =>
    entry(
      offered,
      deck,
      deck.key,
      el('span', { class: 'muted' }, ` ${SIDES[deck.side]} · ${counted(sizeOf(copiesIn(deck.list)), 'card')} `),
      has(saved, deck.key) &&
        el('span', { class: deck.legal ? 'approval' : 'caution' }, deck.legal ? 'Legal' : 'Not legal'),
      has(drafts, deck.key) && el('span', { class: 'caution' }, ' Unsaved changes'),
    ),
  );
  const builtIn = offered.decks.map((deck) =>
    entry(
      offered,
      { ...deck, name: builtInName(deck) },
      deck.name,
      el('span', { class: 'muted' }, ' Look, or edit a copy'),
    ),
  );

  const paste = () => pasteDeck(null, (deck) => (location.hash = editorLink(deck.key)));
  const beside = el(
    'div',
    { class: 'row' },
    el('button', { type: 'button', class: 'primary', onclick: paste }, 'Paste a list'),
    Object.entries(SIDES).map(([side, name]) =>
      el('a', { class: 'button', href: editorLink(`new-${side}`) }, `New ${name} deck`),
    ),
  );
  const none = el(
    'p',
    { class: 'muted' },
    'None yet. Paste a list from a deck builder, or build one here. Decks are kept in this browser.',
  );
  showPage(
    root,
    { title: 'Decks', section: 'Decks', beside },
    el(
      'section',
      { class: 'sheet', 'aria-label': 'Your decks' },
      el('h2', {}, 'Your decks'),
      own.length > 0 ? el('ul', { class: 'shelf' }, own) : none,
    ),
    el(
      'section',
      { class: 'sheet', 'aria-label': 'Built in' },
      el('h2', {}, 'Built in'),
      el('ul', { class: 'shelf' }, builtIn),
    ),
  );
}
