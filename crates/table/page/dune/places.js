// Each location in words, and as a button over the map for the keyboard and screen readers.

import { el } from '../dom.js';
import { emblem } from './looks.js';
import { placesOf } from './mobile.js';
import { actionOf, clickable } from './offers.js';
import { markersAt } from './tokens.js';
import { groupsAt, spiceAt, stormPath, territoryOf } from './view.js';

/** @import { Names } from './names.js' */
/** @import { Context, Subject } from './offers.js' */

/** From the pole to the edge of the drawing. */
export const REACH = 112.5;

/** Those that are safe from the storm only while the Shield Wall stands (3.5). */
const WALLED = ['arrakeen', 'carthag', 'imperial_basin'];

/** @type {Record<string, string>} */
const GROUNDS = { sand: 'Sand', rock: 'Rock', stronghold: 'A stronghold', sink: 'A haven, where nobody fights' };

/**
 * @param {Context} context
 * @param {string} location
 */
function groundWords({ view, names }, location) {
  const { id, ground, blow } = names.territory(territoryOf(location));
  const sector = Number(location.split(':')[1]);
  const walled = WALLED.includes(id);
  const sheltered = walled ? view.wall_stands : ground !== 'sand';
  const shelter = sheltered ? `safe from the storm${walled ? ' behind the Shield Wall' : ''}` : 'open to the storm';
  return [
    `${GROUNDS[ground]}, ${shelter}.`,
    sector === view.storm ? 'The storm is here.' : stormPath(view).includes(sector) && 'The storm is coming.',
    blow?.location === location && `Spice blows here, ${blow.spice} at a time.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * @param {Context} context
 * @param {string} location
 * @returns {{faction?: string, words: string}[]}
 */
function contents(context, location) {
  const { view, names } = context;
  const spice = spiceAt(view, location);
  const groups = groupsAt(view, location).map(({ faction, forces, advisors }) => ({
    faction,
    words: `${names.faction(faction).name}: ${names.forces(faction, forces)}${advisors ? ', as advisors' : ''}`,
  }));
  return [...(spice > 0 ? [{ words: `${spice} spice` }] : []), ...groups, ...markersAt(context, location)];
}

/**
 * @param {Context} context
 * @param {string} location
 */
export function placeFacts(context, location) {
  return [
    el('p', { class: 'muted' }, groundWords(context, location)),
    ...contents(context, location).map(({ faction, words }) => el('p', {}, faction && emblem(faction), words)),
  ];
}

/**
 * @param {Names} names
 * @param {string} location
 * @returns {Subject}
 */
export function placeSubject(names, location) {
  return {
    title: names.location(location),
    targets: [`location ${location}`, `territory ${territoryOf(location)}`],
    describe: (context) => placeFacts(context, location),
  };
}

/**
 * While some places are options, the arrow keys reach only those.
 * @param {Context} context
 */
export function placeButtons(context) {
  const { view, names } = context;
  const places = placesOf(view).map(([id, { spot }]) => ({ id, spot, subject: placeSubject(names, id) }));
  const choosing = places.some(({ subject }) => actionOf(context, subject));
  const percent = (/** @type {number} */ units) => `${(50 + (50 * units) / REACH).toFixed(1)}%`;
  return places.map(({ id, spot: [x, y], subject }) =>
    el('button', {
      'data-key': id,
      'data-points-to': `location ${id}`,
      'aria-label': [subject.title, ...contents(context, id).map(({ words }) => words)].join('. '),
      disabled: choosing && !actionOf(context, subject),
      vars: { left: percent(x), top: percent(y) },
      ...clickable(context, subject),
    }),
  );
}
