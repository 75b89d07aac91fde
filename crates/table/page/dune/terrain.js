// The parts of the map that never change.

import { svg } from '../dom.js';
import { LINE_HEIGHT, LOCATIONS, RIM, TERRITORIES, pointAt, sectorAngles, sectorWedge } from './geometry.js';
import { SECTORS } from './view.js';

/** @import { Names } from './names.js' */

/** The width of the ring of sector numbers. */
export const RING = 5;

const ALL_SECTORS = Array.from({ length: SECTORS }, (_, at) => at + 1);

/**
 * The point in the middle of a sector, that far from the pole.
 * @param {number} sector
 * @param {number} radius
 */
export function inSector(sector, radius) {
  const [from, to] = sectorAngles(sector);
  return pointAt((from + to) / 2, radius);
}

/** Textures, so that rock and the storm are not told by colour alone, and a shape that keeps the storm off the pole. */
function definitions() {
  const beyondThePole = `M-200-200h400v400h-400z${TERRITORIES.get('polar_sink')?.path}`;
  const tile = (/** @type {string} */ id, /** @type {number} */ size, /** @type {string} */ d) =>
    svg('pattern', { id, width: size, height: size, patternUnits: 'userSpaceOnUse' }, svg('path', { class: id, d }));
  return svg(
    'defs',
    {},
    svg('clipPath', { id: 'beyond-the-pole' }, svg('path', { d: beyondThePole, 'clip-rule': 'evenodd' })),
    tile('rock-grain', 4, 'M.3 1.6l.7-1 .7 1M2.3 3.6l.7-1 .7 1'),
    tile('storm-streaks', 3, 'M-1 1l2-2M0 3l3-3M2 4l2-2'),
  );
}

/**
 * Each location is a shape of its own, which takes the clicks.
 * @param {Names} names
 */
export function ground(names) {
  const shapes = [...LOCATIONS].map(([location, { territory, path }]) =>
    svg('path', {
      class: ['location', names.territory(territory).ground],
      d: path,
      'data-location': location,
      'data-points-to': `location ${location}`,
    }),
  );
  const borders = [...TERRITORIES].map(([id, { path }]) =>
    svg('path', { class: ['border', names.territory(id).ground], d: path }),
  );
  const ring = ALL_SECTORS.flatMap((sector) => {
    const [x, y] = inSector(sector, RIM + RING / 2);
    return [
      svg('path', { class: 'sector-band', d: sectorWedge(sector, RIM, RIM + RING) }),
      svg('text', { class: 'sector-number', x, y }, sector),
    ];
  });
  return [definitions(), svg('g', {}, shapes), svg('g', { class: 'map-overlay' }, borders, ring)];
}

/** @param {Names} names */
export function labels(names) {
  return [...TERRITORIES].map(([id, { label }]) => {
    const { x, y, angle, size, lines } = label;
    return svg(
      'text',
      {
        class: ['place-name', names.territory(id).ground],
        transform: `translate(${x} ${y}) rotate(${angle})`,
        'font-size': size,
      },
      lines.map((line, at) => svg('tspan', { x: 0, y: (at - (lines.length - 1) / 2) * size * LINE_HEIGHT }, line)),
    );
  });
}
