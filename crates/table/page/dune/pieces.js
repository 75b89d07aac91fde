// What moves on the map: forces, spice and the storm, and the players' circles around it.

import { svg } from '../dom.js';
import { RIM, sectorWedge } from './geometry.js';
import { lookOf, tint } from './looks.js';
import { placesOf } from './mobile.js';
import { RING, inSector } from './terrain.js';
import { markersAt } from './tokens.js';
import { count, groupsAt, spiceAt, stormPath } from './view.js';

/** @import { Context } from './offers.js' */
/** @import { View } from './view.js' */

/** @typedef {{width: number, key: string, parts: SVGElement[], props: Record<string, unknown>}} Token Drawn about its own centre. */

const HEIGHT = 5.2;
const GAP = 0.3;
/** How far a stack shrinks to fit a narrow place. */
const SMALLEST_FIT = 0.82;
const CRYSTAL = 'M-3.4 0L-1.9-2.6H1.9L3.4 0L1.9 2.6H-1.9z';

/** @type {Record<string, string>} */
const MARKERS = {
  gate: 'M-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0z',
  ambassador: 'M-2.6-2.6h5.2v3.4L0 2.9-2.6.8z',
  terror: 'M0-3.2L3.2 0 0 3.2-3.2 0z',
  'no-field': 'M-2.5-2.5h5v5h-5z',
};

/**
 * @param {string} faction
 * @param {number} x
 * @param {number} size
 */
function emblemAt(faction, x, size) {
  const transform = `translate(${x - size / 2} ${-size / 2}) scale(${size / 24})`;
  return svg('path', { class: 'token-emblem', d: lookOf(faction).emblem, transform });
}

/**
 * The number is of all the forces, and that after the star is how many of them are elite.
 * @param {ReturnType<typeof groupsAt>[0]} group
 * @returns {Token}
 */
function forceToken({ faction, forces, advisors }) {
  const figure = String(count(forces));
  const [figureWidth, starWidth] = [figure.length * 2.2, forces.elite > 0 ? 4.4 : 0];
  const width = 5.6 + figureWidth + starWidth;
  const left = -width / 2;
  const parts = [
    svg('rect', { x: left, y: -HEIGHT / 2, width, height: HEIGHT, rx: advisors ? 0.6 : HEIGHT / 2 }),
    emblemAt(faction, left + 2.6, 3.3),
    svg('text', { x: left + 4.5 + figureWidth / 2 }, figure),
    ...(starWidth ? [svg('text', { class: 'elites', x: width / 2 - 3.1 }, `★${forces.elite}`)] : []),
  ];
  return { width, key: faction, parts, props: { class: ['force-token', advisors && 'advisors'], vars: tint(faction) } };
}

/**
 * @param {number} amount
 * @param {'spice-token' | 'blow-mark'} kind
 * @returns {Token}
 */
function spiceToken(amount, kind) {
  const parts = [svg('path', { d: CRYSTAL }), svg('text', {}, amount)];
  return { width: 6.8, key: kind, parts, props: { class: kind } };
}

/**
 * @param {import('./tokens.js').Marker} marker
 * @returns {Token}
 */
function markerToken({ kind, faction, shows, text }) {
  const shape = svg('path', { class: 'marker-shape', d: MARKERS[kind] ?? MARKERS.gate });
  const parts = [shape, shows ? emblemAt(shows, 0, 3) : svg('text', {}, text)];
  return { width: 5.8, key: kind, parts, props: { class: ['marker', kind], vars: tint(faction) } };
}

/**
 * Stacks tokens on a location's spot, two to a row once there are more than two. Several share a plate, so that they
 * read as being in one place even where they spill over its border.
 * @param {string} location
 * @param {{spot: number[], room: number}} place
 * @param {Token[]} tokens
 */
function stack(location, { spot, room }, tokens) {
  const across = tokens.length > 2 ? 2 : 1;
  const rows = tokens.flatMap((_, at) => (at % across ? [] : [tokens.slice(at, at + across)]));
  const widthOf = (/** @type {Token[]} */ row) => row.reduce((sum, token) => sum + token.width + GAP, -GAP);
  const [width, height] = [Math.max(...rows.map(widthOf)), rows.length * (HEIGHT + GAP) - GAP];
  const placed = rows.flatMap((row, down) =>
    row.map(({ width: own, key, parts, props }, at) => {
      const x = ((at ? 1 : -1) * (widthOf(row) - own)) / 2;
      const y = (down - (rows.length - 1) / 2) * (HEIGHT + GAP);
      return svg('g', { ...props, transform: `translate(${x} ${y})`, 'data-key': key }, parts);
    }),
  );
  const plate = { x: -width / 2 - 0.6, y: -height / 2 - 0.6, width: width + 1.2, height: height + 1.2, rx: 3 };
  const fit = Math.max(SMALLEST_FIT, Math.min(1, (2.4 * room) / Math.max(width, height)));
  return svg(
    'g',
    { transform: `translate(${spot.join(' ')})`, 'data-key': location },
    svg(
      'g',
      { class: 'token-stack', vars: { fit } },
      tokens.length > 1 && svg('rect', { class: 'token-plate', ...plate }),
      placed,
    ),
  );
}

/**
 * A No-Field comes as the Richese's elite force, and is drawn as a token of its own.
 * @param {ReturnType<typeof groupsAt>[0]} group
 */
const withoutNoField = (group) =>
  group.faction === 'richese' ? { ...group, forces: { ...group.forces, elite: 0 } } : group;

/** @param {ReturnType<typeof groupsAt>[0]} group */
const hasForces = ({ forces }) => count(forces) > 0;

/**
 * Forces and spice. Where spice can blow and nothing lies, a mark says how much.
 * @param {Context} context
 */
export function pieces(context) {
  const { view, names } = context;
  return placesOf(view).flatMap(([location, place]) => {
    const [spice, { blow }] = [spiceAt(view, location), names.territory(place.territory)];
    const tokens = [
      ...groupsAt(view, location).map(withoutNoField).filter(hasForces).map(forceToken),
      ...markersAt(context, location).map(markerToken),
    ];
    if (spice > 0) tokens.unshift(spiceToken(spice, 'spice-token'));
    else if (blow?.location === location && tokens.length === 0) tokens.push(spiceToken(blow.spice, 'blow-mark'));
    return tokens.length > 0 ? stack(location, place, tokens) : [];
  });
}

/** @param {View} view */
export function storm(view) {
  if (view.storm === null) return [];
  const wedge = (/** @type {number} */ sector, /** @type {unknown[]} */ ...classes) =>
    svg('path', { class: classes, d: sectorWedge(sector, 1, RIM + RING) });
  const [x, y] = inSector(view.storm, RIM + RING / 2);
  return [
    ...stormPath(view).map((sector, at, all) => wedge(sector, 'storm-path', at === all.length - 1 && 'storm-end')),
    ...stormPath(view).map((sector) => svg('path', { class: 'storm-track', d: sectorWedge(sector, RIM, RIM + RING) })),
    wedge(view.storm, 'storm'),
    wedge(view.storm, 'storm-texture'),
    svg('path', { class: 'storm-band', d: sectorWedge(view.storm, RIM, RIM + RING) }),
    svg(
      'text',
      { class: 'storm-name', transform: `translate(${x} ${y}) rotate(${uprightAlong(x, y)})` },
      stormWords(view.storm, y),
    ),
  ];
}

/**
 * The angle at which words at this point follow the rim and are not upside down.
 * @param {number} x
 * @param {number} y
 */
const uprightAlong = (x, y) => (Math.atan2(y, x) * 180) / Math.PI + (y > 0 ? -90 : 90);

/**
 * The arrow points the way that the storm goes, which is to the right along the bottom of the map.
 * @param {number} sector
 * @param {number} y
 */
const stormWords = (sector, y) => (y > 0 ? `STORM ${sector} →` : `← STORM ${sector}`);

/** @param {View} view */
export function circles({ players }) {
  return players.map(({ faction, circle }) => {
    const transform = `translate(${inSector(circle, RIM + RING + 3.6).join(' ')})`;
    const props = { class: 'player-circle', transform, vars: tint(faction), 'data-key': faction };
    return svg('g', props, svg('circle', { r: 3.4 }), emblemAt(faction, 0, 4.2));
  });
}
