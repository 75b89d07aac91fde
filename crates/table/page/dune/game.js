// Dune, as the table uses it.

import { createBoard } from './board.js';
import { lineContent } from './lines.js';
import { seatName } from './looks.js';
import { LAST_TURN } from './view.js';

/** @import { View } from './view.js' */

/** @param {View} view */
function summary({ storm, players }) {
  const standings = players.map(({ faction, strongholds: [held, needed], cards, secrets }) => {
    const spice = secrets ? `, ${secrets.spice} spice` : '';
    return `${seatName(faction)}: ${held} of ${needed} strongholds, ${cards} in hand${spice}.`;
  });
  return [storm && `The storm is in sector ${storm}.`, ...standings].filter(Boolean).join(' ');
}

/** @type {import('../table/game.js').Game} */
export const game = {
  createBoard,
  lineContent,
  summary,
  seatName,
  plain: (text) => text,
  victory: (names) => `Victory for the ${names.join(' and the ')}`,
  hasScenarios: false,
  turnName: (/** @type {View} */ { turn, phase }) =>
    phase === 'setup' ? 'Before turn 1' : `Turn ${turn} of ${LAST_TURN}`,
  startsTurn: (line) => line.kind === 'phase_begins',
  moveKeys: [['N', 'Type a number, or go to the battle wheel']],
  boardKeys: [
    ['M', 'Go to the map'],
    ['F', 'Go to the factions'],
    ['H', 'Go to your hand'],
    ['Z', 'Enlarge the map, or fit it again'],
  ],
};
