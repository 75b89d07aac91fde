// What the expansions put on the board and beside the factions, as data for the map and the panels to draw.

import { capitalised, counted } from '../words.js';
import { emblem } from './looks.js';
import { territoryOf } from './view.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from './offers.js' */

/** @typedef {{kind: string, faction: string, words: string, shows?: string, text?: string}} Marker It shows a faction's emblem, or text. */

/** @type {Record<string, string>} */
const TERROR = {
  assassination: 'one of the entrant’s leaders dies',
  atomics: 'all here die, and nobody ships here again',
  extortion: '5 spice in the Mentat Pause',
  robbery: 'half of the entrant’s spice, or a card',
  sabotage: 'the entrant discards a card',
  sneak_attack: 'up to 5 forces land here',
};

/** @type {Record<string, string>} */
const AMBASSADORS = {
  ecaz: 'take Duke Vidal, or ally with the entrant',
  atreides: 'see the entrant’s hand',
  'bene-gesserit': 'use another Ambassador’s effect',
  choam: 'discard cards for 3 spice each',
  emperor: 'take 5 spice',
  fremen: 'move a group anywhere',
  guild: 'land up to 4 forces anywhere',
  harkonnen: 'see one of the entrant’s traitors',
  ixians: 'discard a card and draw one',
  richese: 'draw a card for 3 spice',
  tleilaxu: 'revive a leader or up to 4 forces',
};

/** @param {string} token */
const terrorName = (token) => capitalised(token.replace('_', ' '));

/** @param {string} token */
export const terrorEffect = (token) => TERROR[token];

/** @param {string} token */
export const ambassadorEffect = (token) => AMBASSADORS[token];

/**
 * The tokens in a location. Those of a territory are only ever in strongholds, which have one location.
 * @param {Context} context
 * @param {string} location
 * @returns {Marker[]}
 */
export function markersAt({ view: { expansion }, names }, location) {
  if (!expansion) return [];
  const here = (/** @type {[string, unknown]} */ [territory]) => territory === territoryOf(location);
  const gate = { kind: 'gate', faction: 'ixians', shows: 'ixians', words: 'The way into the Hidden Mobile Stronghold' };
  const barren = { kind: 'barren', faction: 'moritani', text: '☢', words: 'Atomics went off: nobody ships here' };
  const [masked, value] = expansion.no_field ?? [];
  const noField = { kind: 'no-field', faction: 'richese', text: String(value ?? '?') };
  return [
    ...(masked === location ? [{ ...noField, words: `The No-Field is ${value ?? '0, 3 or 5'}` }] : []),
    ...(expansion.gate === location ? [gate] : []),
    ...expansion.ambassadors.filter(here).map(([, token]) => ({
      kind: 'ambassador',
      faction: 'ecaz',
      shows: token,
      words: `The ${names.faction(token).name} Ambassador: ${ambassadorEffect(token)}`,
    })),
    ...expansion.terror.filter(here).map(([, token]) => ({
      kind: 'terror',
      faction: 'moritani',
      text: token ? terrorName(token).slice(0, 2) : '!',
      words: token ? `Terror, ${terrorName(token)}: ${terrorEffect(token)}` : 'A face-down Terror token',
    })),
    ...(expansion.barren === territoryOf(location) ? [barren] : []),
  ];
}

/**
 * Short notes for a faction's panel.
 * @param {Context} context
 * @param {string} faction
 * @returns {Child[]}
 */
export function tokenRemarks({ view: { expansion }, names }, faction) {
  if (!expansion) return [];
  const { unmasked, inflation, cache_size, last_no_field, ambassador_supply, terror_supply, extorting } = expansion;
  /** @type {Record<string, Child[]>} */
  const remarks = {
    tleilaxu: [unmasked.length > 0 && `Shown: ${unmasked.map((id) => names.leader(id).name).join(', ')}`],
    choam: [inflation.face && `Inflation: charity is ${inflation.face === 'double' ? 'doubled' : 'withheld'}`],
    richese: [`Cache: ${cache_size}`, last_no_field !== null && `Last No-Field: ${last_no_field}`],
    ecaz: [ambassador_supply.length > 0 && ['Ambassadors: ', ambassador_supply.map(emblem)]],
    moritani: [counted(terror_supply.length, 'Terror token'), extorting && 'Extortion is due'],
  };
  return remarks[faction] ?? [];
}

/**
 * The same at length, for a faction's sheet.
 * @param {Context} context
 * @param {string} faction
 */
export function tokenFacts({ view: { expansion }, names }, faction) {
  if (!expansion) return [];
  const { gate, inflation, cache, loyal, ambassador_supply, terror_supply } = expansion;
  /** @type {Record<string, (string | false | null)[]>} */
  const facts = {
    ixians: [gate && `Its stronghold points at ${names.location(gate)}.`],
    choam: [inflation.kind === 'unused' && 'Inflation is unused.'],
    richese: [cache && `Cache: ${cache.map((id) => names.card(id).title).join(', ') || 'empty'}.`],
    ecaz: [
      loyal && `${names.leader(loyal).name} is nobody’s traitor.`,
      ...ambassador_supply.map((token) => `${names.faction(token).name} Ambassador: ${ambassadorEffect(token)}.`),
    ],
    moritani: terror_supply.map((token) => token && `${terrorName(token)}: ${terrorEffect(token)}.`),
  };
  return facts[faction] ?? [];
}
