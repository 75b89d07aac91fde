// Our own symbols for the game's resources and card types.

import { drawing } from '../dom.js';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z';
const SHEET = 'M6 3h12v18H6z';

/** @type {Record<string, string>} */
const PATHS = {
  credit: 'M12 2l8.5 5v10L12 22l-8.5-5V7zM15 9.5a3.8 3.8 0 1 0 0 5',
  click: `${RING}M12 7v5l3.5 2`,
  points: 'M12 2.5l2.9 6.2 6.6.9-4.9 4.7 1.3 6.7-5.9-3.3L6.1 21l1.3-6.7-4.9-4.7 6.6-.9z',
  tag: 'M3 3h9l9 9-9 9-9-9zM8 8h.1',
  bad_publicity: 'M3 10v4h4l10 5V5L7 10zM21 9v6M8 15l1 5',
  core_damage: 'M13 2L5 14h6l-1 8 9-13h-6z',
  memory: 'M6 6h12v12H6zM10 2v4M14 2v4M10 18v4M14 18v4M2 10h4M2 14h4M18 10h4M18 14h4',
  link: 'M3 9h11v11H3zM10 4h11v11H10z',
  hand: 'M9 4h11v16H9zM5 7l-2 .5L6 20',
  mark: 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 1v7M12 16v7M1 12h7M16 12h7',
  trash: 'M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15',
  strength: 'M12 2l8 3v7c0 5-4 8.5-8 10-4-1.5-8-5-8-10V5z',
  advancement: 'M5 12l7-7 7 7M5 20l7-7 7 7',
  virus:
    'M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM12 2v5M12 17v5M3.3 7l4.4 2.5M16.3 14.5l4.4 2.5M3.3 17l4.4-2.5M16.3 9.5L20.7 7',
  power: 'M12 2v10M7 5.5a8.5 8.5 0 1 0 10 0',
  draw: `${SHEET}M12 9v6M9 12h6`,
  run: 'M4 5l7 7-7 7M13 5l7 7-7 7',
  plus: 'M12 5v14M5 12h14',
  hidden: 'M3 9c4 6 14 6 18 0M6 13l-2 3M12 14v4M18 13l2 3',
  identity: 'M12 3a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM4 21c1-8 15-8 16 0',
  agenda: 'M5 22V3M5 4h15l-4 5 4 5H5',
  asset: 'M3 21h18M5 21V9h6M11 21V3h8v18M15 8v.1M15 12v.1M15 16v.1',
  upgrade: 'M12 3l8 8h-5v6H9v-6H4zM9 21h6',
  operation: 'M3 8h18v12H3zM9 8V4h6v4M3 14h18',
  ice: 'M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7',
  event: 'M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z',
  program: 'M8 6l-6 6 6 6M16 6l6 6-6 6M13.5 4l-3 16',
  hardware: 'M3 4h18v12H3zM8 21h8M12 16v5',
  resource: 'M12 2l9 5v10l-9 5-9-5V7zM3 7l9 5 9-5M12 12v10',
};

/**
 * @param {string} name A card type, a kind of counter, or one of a player's figures.
 * @returns {SVGElement}
 */
export function icon(name) {
  return drawing(PATHS[name] ?? RING);
}
