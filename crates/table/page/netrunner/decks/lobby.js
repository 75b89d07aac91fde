// Netrunner as the lobby sees it.

import { builtInName, deckCover } from './cover.js';
import { GAME, SIDES } from './deck.js';
import { mountEditor } from './editor.js';
import { pasteDeck } from './paste.js';
import { mountShelf } from './shelf.js';

/** @type {import('../../lobby/games.js').Rules} */
export const netrunner = {
  game: GAME,
  title: 'Netrunner',
  seats: {
    runner: { name: SIDES.runner, aim: 'Break in and steal agendas', deck: 'gateway-runner' },
    corp: { name: SIDES.corp, aim: 'Build servers and score agendas', deck: 'gateway-corp' },
  },
  builtInDecks: ({ decks }, side) => [
    ...decks
      .filter((deck) => deck.side === side)
      .map((deck) => ({ ...deck, name: builtInName(deck), list: deck.name })),
    { name: 'A random deck', side, identity: '', list: 'random' },
  ],
  deckCover,
  pasteDeck,
  mountDecks: mountShelf,
  mountEditor,
};
