// Netrunner as the lobby sees it.

import { newGameForm } from '../../lobby/new-game.js';
import { builtInName, deckCover } from './cover.js';
import { GAME, SIDES } from './deck.js';
import { mountEditor } from './editor.js';
import { pasteDeck } from './paste.js';
import { mountShelf } from './shelf.js';

/** @type {import('../../lobby/games.js').DeckRules} */
export const netrunner = {
  game: GAME,
  title: 'Netrunner',
  seatName: (seat) => netrunner.seats[seat]?.name ?? seat,
  newGameForm: (catalogue) => newGameForm(netrunner, catalogue),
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
