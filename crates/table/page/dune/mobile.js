// The Ixians' stronghold. It is not on the printed map, so it has a disc in the corner and a line to where it points.

import { svg } from '../dom.js';
import { LOCATIONS } from './geometry.js';

/** @import { View } from './view.js' */

const TERRITORY = 'hidden_mobile_stronghold';
const LOCATION = `${TERRITORY}:0`;
const [X, Y, RADIUS] = [90, 88, 12];
const PATH = `M${X - RADIUS} ${Y}a${RADIUS} ${RADIUS} 0 1 0 ${2 * RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 ${-2 * RADIUS} 0z`;

/** @type {Map<string, {territory: string, path: string, spot: number[], room: number}>} */
export const PLACES = new Map([
  ...LOCATIONS,
  /** @type {any} */ ([LOCATION, { territory: TERRITORY, path: PATH, spot: [X, Y + 3], room: 9 }]),
]);

export const MOBILE = { territory: TERRITORY, location: LOCATION, path: PATH };

/** @param {View} view */
const isInPlay = ({ players }) => players.some(({ faction }) => faction === 'ixians');

/**
 * The locations of this game.
 * @param {View} view
 */
export const placesOf = (view) => [...PLACES].filter(([id]) => id !== LOCATION || isInPlay(view));

/** @param {View} view */
export function mobileGround(view) {
  if (!isInPlay(view)) return [];
  const [x, y] = LOCATIONS.get(view.expansion?.gate ?? '')?.spot ?? [X, Y];
  const pointing = { 'data-location': LOCATION, 'data-points-to': `location ${LOCATION}` };
  const name = (/** @type {string} */ words, /** @type {number} */ up) =>
    svg('text', { class: 'place-name stronghold map-overlay', x: X, y: Y - up, 'font-size': 2.7 }, words);
  return [
    svg('path', { class: 'tether map-overlay', d: `M${X} ${Y}L${x} ${y}` }),
    svg('path', { class: 'location stronghold mobile', d: PATH, ...pointing }),
    name('Mobile', 8),
    name('Stronghold', 5),
  ];
}
