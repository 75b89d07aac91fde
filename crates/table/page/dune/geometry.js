// The shapes of the map, in SVG units: the centre is (0, 0) and y runs downward.
// Angles are degrees counterclockwise from the right, so they grow in the storm's direction.

import { BORDERS, LABELS } from './outlines.js';

/** @typedef {[number, number]} Point */
/** @typedef {{ turn: number, radius: number }} Place As outlines.js writes them. */
/**
 * @typedef {object} Label
 * @property {number} x The middle of the block of lines, which are LINE_HEIGHT sizes apart.
 * @property {number} y
 * @property {number} angle Clockwise, as SVG's `rotate` takes it.
 * @property {number} size
 * @property {string[]} lines
 */
/** @typedef {{ path: string, label: Label }} Territory */
/**
 * @typedef {object} Location
 * @property {string} territory
 * @property {number} sector
 * @property {string} path
 * @property {Point[]} points
 * @property {Point} spot Where tokens go.
 * @property {number} room The radius around the spot that is free of borders and of the territory's name.
 */

export const RIM = 100;
export const LINE_HEIGHT = 1.05;
// A generous average for a sans-serif face in mixed case, in font sizes.
const LETTER_WIDTH = 0.56;
const SECTORS = 18;
const SECTOR_DEGREES = 360 / SECTORS;
const FIRST_SECTOR_ANGLE = 240;
const LONGEST_STEP = 2.5;
const SINK = 'polar_sink';

/** @param {number} turn */
const angleOf = (turn) => FIRST_SECTOR_ANGLE + (turn - 1) * SECTOR_DEGREES;

/**
 * @param {number} sector
 * @returns {[number, number]} The second is the greater, and may pass 360.
 */
export function sectorAngles(sector) {
  const from = angleOf(sector) % 360;
  return [from, from + SECTOR_DEGREES];
}

/**
 * @param {number} angle
 * @param {number} radius
 * @returns {Point}
 */
export function pointAt(angle, radius) {
  const radians = (angle * Math.PI) / 180;
  return [radius * Math.cos(radians), -radius * Math.sin(radians)];
}

/** @param {Point} point */
const written = (point) => point.map((value) => Number(value.toFixed(2))).join(' ');

/** @param {Point[]} points */
const pathOf = (points) => `M${points.map(written).join('L')}Z`;

/**
 * @param {number} sector
 * @param {number} inner
 * @param {number} outer
 */
export function sectorWedge(sector, inner, outer) {
  const [from, to] = sectorAngles(sector);
  return (
    `M${written(pointAt(from, outer))}A${outer} ${outer} 0 0 0 ${written(pointAt(to, outer))}` +
    `L${written(pointAt(to, inner))}A${inner} ${inner} 0 0 1 ${written(pointAt(from, inner))}Z`
  );
}

/** @param {string} table */
const rowsOf = (table) => table.split('\n').filter(Boolean).map((line) => line.split(' '));

/** @param {string} text */
function parsePlace(text) {
  const [turn, radius] = text.split('/').map(Number);
  return { turn, radius };
}

/** @param {Place} place */
const pointOf = ({ turn, radius }) => pointAt(angleOf(turn), radius);

/**
 * @param {Place} from
 * @param {Place} to
 * @param {number} share
 */
const between = (from, to, share) => ({
  turn: from.turn + (to.turn - from.turn) * share,
  radius: from.radius + (to.radius - from.radius) * share,
});

/**
 * @param {Place} one
 * @param {Place} other
 */
const isSamePlace = (one, other) => one.radius === other.radius && (one.turn - other.turn) % SECTORS === 0;

/**
 * Chaikin's corner cutting, which keeps both ends where they are.
 * @param {Place[]} line
 */
function rounded(line) {
  const corners = line
    .slice(1, -1)
    .flatMap((corner, index) => [between(corner, line[index], 0.25), between(corner, line[index + 2], 0.25)]);
  return [line[0], ...corners, line[line.length - 1]];
}

/**
 * The same line in steps that cross no sector's edge, and that are short enough to follow the disc's curve.
 * @param {Place[]} line
 */
function inSteps(line) {
  const steps = [line[0]];
  for (const to of line.slice(1)) {
    const from = steps[steps.length - 1];
    const stops = [];
    for (let turn = Math.floor(Math.min(from.turn, to.turn)) + 1; turn < Math.max(from.turn, to.turn); turn++) {
      stops.push({ ...between(from, to, (turn - from.turn) / (to.turn - from.turn)), turn });
    }
    if (to.turn < from.turn) stops.reverse();
    for (const stop of [...stops, to]) {
      const last = steps[steps.length - 1];
      const arc = (Math.abs(stop.turn - last.turn) / SECTORS) * 2 * Math.PI * stop.radius;
      const count = Math.ceil(arc / LONGEST_STEP);
      for (let step = 1; step < count; step++) steps.push(between(last, stop, step / count));
      steps.push(stop);
    }
  }
  return steps;
}

/**
 * Joins a territory's borders end to end.
 * @param {string} territory
 * @param {Place[][]} borders
 * @returns {Place[][]} Each stretch starts where the one before it ends.
 */
function outlineOf(territory, borders) {
  const unused = borders.map((line) => [line, line.toReversed()]);
  const outline = [];
  let end = borders[0][0];
  while (unused.length > 0) {
    const next = unused.flat().find((line) => isSamePlace(line[0], end));
    if (!next) throw new Error(`The outline of ${territory} stops at ${end.turn}/${end.radius}.`);
    unused.splice(unused.findIndex((ways) => ways.includes(next)), 1);
    outline.push(next);
    end = next[next.length - 1];
  }
  return outline;
}

/**
 * A piece is the steps that run through its sector: the gaps between them lie along the sector's edges.
 * @param {Place[][]} outline
 */
function piecesOf(outline) {
  /** @type {Map<number, Place[]>} */
  const pieces = new Map();
  for (const line of outline) {
    line.slice(1).forEach((to, index) => {
      const middle = (line[index].turn + to.turn) / 2;
      if (Number.isInteger(middle)) return;
      const sector = ((Math.floor(middle) + SECTORS - 1) % SECTORS) + 1;
      pieces.set(sector, [...(pieces.get(sector) ?? []), line[index], to]);
    });
  }
  return pieces;
}

/** @param {Place[]} places */
const polygonOf = (places) =>
  places.filter((place, index) => !isSamePlace(place, places[(index + 1) % places.length])).map(pointOf);

/**
 * The distance to the polygon's edge, negative outside it.
 * @param {Point} point
 * @param {Point[]} polygon
 */
function depthIn([x, y], polygon) {
  let inside = false;
  let nearest = Infinity;
  let from = polygon[polygon.length - 1];
  for (const to of polygon) {
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const px = x - from[0];
    const py = y - from[1];
    if (from[1] > y !== to[1] > y && px < (dx * py) / dy) inside = !inside;
    const share = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
    nearest = Math.min(nearest, (px - share * dx) ** 2 + (py - share * dy) ** 2);
    from = to;
  }
  return inside ? Math.sqrt(nearest) : -Math.sqrt(nearest);
}

/**
 * The corners of the rectangle that a name takes up.
 * @param {Label} label
 * @returns {Point[]}
 */
export function labelBox({ x, y, angle, size, lines }) {
  const [alongX, alongY] = pointAt(-angle, (Math.max(...lines.map((line) => line.length)) * size * LETTER_WIDTH) / 2);
  const [upX, upY] = pointAt(90 - angle, (lines.length * size * LINE_HEIGHT) / 2);
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([along, up]) => [
    x + along * alongX + up * upX,
    y + along * alongY + up * upY,
  ]);
}

/**
 * The largest circle in the piece that leaves the name readable: a coarse search, then finer ones around the best.
 * @param {Point[]} piece
 * @param {Point[]} name
 */
function roomiestIn(piece, name) {
  const xs = piece.map(([x]) => x);
  const ys = piece.map(([, y]) => y);
  let best = { spot: piece[0], room: 0 };
  let [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  for (const step of [1.5, 0.5, 0.15]) {
    for (let x = left; x <= right; x += step) {
      for (let y = top; y <= bottom; y += step) {
        const fromName = -depthIn([x, y], name);
        const room = fromName > best.room ? Math.min(fromName, depthIn([x, y], piece)) : 0;
        if (room > best.room) best = { spot: [x, y], room };
      }
    }
    [left, right, top, bottom] = best.spot.flatMap((middle) => [middle - step, middle + step]);
  }
  return best;
}

/** @type {Map<string, Territory>} */
export const TERRITORIES = new Map();
/** @type {Map<string, Location>} */
export const LOCATIONS = new Map();

const borders = rowsOf(BORDERS).map(([one, other, ...places]) => ({
  sides: [one, other],
  line: inSteps(rounded(rounded(places.map(parsePlace)))),
}));

for (const [territory, middle, angle, size, ...words] of rowsOf(LABELS)) {
  const [x, y] = pointOf(parsePlace(middle));
  const label = { x, y, angle: Number(angle), size: Number(size), lines: words.join(' ').split('|') };
  const ownBorders = borders.filter(({ sides }) => sides.includes(territory)).map(({ line }) => line);
  const outline = outlineOf(territory, ownBorders);
  TERRITORIES.set(territory, { path: pathOf(polygonOf(outline.flat())), label });
  for (const [sector, places] of territory === SINK ? new Map([[0, outline.flat()]]) : piecesOf(outline)) {
    const points = polygonOf(places);
    const { spot, room } = roomiestIn(points, labelBox(label));
    LOCATIONS.set(`${territory}:${sector}`, { territory, sector, path: pathOf(points), points, spot, room });
  }
}
