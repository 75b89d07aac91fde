// How each faction looks. One that is not in the table still plays, in grey.

import { drawing, el } from '../dom.js';
import { capitalised } from '../words.js';

/** @typedef {{colour: string, emblem: string, aim: string}} Look The emblem is a line on a grid of 24 by 24. */

/** @type {Record<string, Look>} */
const LOOKS = {
  atreides: { colour: '#6fd98a', emblem: 'M3 5l9 6 9-6M6 13l6 7 6-7', aim: 'Foresee lots and battle plans' },
  'bene-gesserit': {
    colour: '#8fb8ff',
    emblem: 'M2 12q10-13 20 0q-10 13-20 0M12 11v2',
    aim: 'Use the Voice, name the winner',
  },
  emperor: { colour: '#ff8a8a', emblem: 'M4 19V7l4.5 5L12 4l3.5 8L20 7v12z', aim: 'Grow rich on every auction' },
  fremen: {
    colour: '#f5e06e',
    emblem: 'M12 3q7 8 7 12a7 6.5 0 0 1-14 0q0-4 7-12z',
    aim: 'Arrive for free and ride worms',
  },
  guild: {
    colour: '#ffab57',
    emblem: 'M12 12C9 5 2.5 6 2.5 12S9 19 12 12s9.5-6 9.5 0S15 19 12 12',
    aim: 'Collect the fares and outlast all',
  },
  harkonnen: { colour: '#d3b3fa', emblem: 'M4 3q0 8 8 8t8-8M7 11l5 10 5-10', aim: 'Hold more cards and traitors' },
  ixians: { colour: '#b9c4c9', emblem: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 11v2', aim: 'Cyborgs and a moving stronghold' },
  tleilaxu: { colour: '#f79bdc', emblem: 'M4 4h16v7q0 7-8 10-8-3-8-10zM9 10v1M15 10v1', aim: 'Sell revival, steal victories' },
  choam: { colour: '#e8c9a0', emblem: 'M12 3v17M4 7h16M4 7v7M20 7v7M8 20h8', aim: 'Run charity and the market' },
  richese: { colour: '#ffffff', emblem: 'M4 4h16v16H4zM4 20L20 4', aim: 'Sell inventions, ship in secret' },
  ecaz: { colour: '#bfe356', emblem: 'M12 21V4M12 15L5 8M12 15l7-7', aim: 'Send Ambassadors, share ground' },
  moritani: { colour: '#5fe0dc', emblem: 'M4 4l16 16M20 4L4 20M3 15l6 6M21 15l-6 6', aim: 'Hide Terror in strongholds' },
};

/** @type {Look} */
const PLAIN = { colour: '#c5cedd', emblem: 'M12 3l9 9-9 9-9-9z', aim: '' };

/** @param {string} faction */
export const lookOf = (faction) => LOOKS[faction] ?? PLAIN;

/**
 * For `vars`: the styles take a faction's colour from `--faction`.
 * @param {string} faction
 */
export const tint = (faction) => ({ faction: lookOf(faction).colour });

/** @param {string} faction */
export const emblem = (faction) => el('i', { class: 'emblem', vars: tint(faction) }, drawing(lookOf(faction).emblem));

/**
 * A faction's name, made from its id, for the places that have no catalogue.
 * @param {string} seat
 */
export const seatName = (seat) => (seat === 'choam' ? 'CHOAM' : seat.split('-').map(capitalised).join(' '));

/** Each faction that has a look, by that name. */
export const FACTIONS_BY_NAME = new Map(Object.keys(LOOKS).map((faction) => [seatName(faction), faction]));
