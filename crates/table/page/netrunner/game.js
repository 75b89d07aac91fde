// Netrunner, as the table uses it.

import { createBoard } from './board.js';
import { lineContent } from './lines.js';
import { summary } from './player.js';
import { nameOf, plain } from './view.js';

/** @type {import('../table/game.js').Game} */
export const game = {
  createBoard,
  lineContent,
  summary,
  plain,
  seatName: nameOf,
  hasScenarios: true,
  turnName: (/** @type {import('./view.js').View} */ { turn, active_side }) =>
    turn === 0 ? 'Before turn 1' : `${nameOf(active_side)}'s turn ${Math.ceil(turn / 2)}`,
  startsTurn: (line) => line.kind === 'turn_begins',
  moveKeys: [
    ['C', 'Gain 1 credit'],
    ['D', 'Draw 1 card'],
    ['B', 'Break all of the encountered ice, at the lowest price'],
  ],
  boardKeys: [
    ['H', 'Go to your hand'],
    ['S', 'Go to the servers'],
    ['R', 'Go to the rig'],
    ['Z', 'Zoom the card under the pointer or the focus'],
  ],
};
