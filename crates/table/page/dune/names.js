// The catalogue, and the names that it gives to the ids in a view.

import { counted } from '../words.js';
import { territoryOf } from './view.js';

/** @import { Catalogue } from '../types.js' */
/** @import { Forces } from './view.js' */

/** @typedef {{id: string, name: string, ordinary: string, elite: string, hand_limit: number, expansion: boolean, abilities: {text: string, advanced: boolean}[]}} Faction */
/** @typedef {{id: string, name: string, faction: string, strength: number}} Leader */
/** @typedef {{id: string, title: string, class: string, copies: number, text: string}} Card */
/** @typedef {{id: string, name: string, ground: string, sectors: number[], blow: {location: string, spice: number} | null}} Territory */
/** @typedef {{rules: string[], house_rules: string[], factions: Faction[], leaders: Leader[], cards: Card[], territories: Territory[]}} DuneCatalogue */
/** @typedef {ReturnType<typeof createNames>} Names */

/** @param {Catalogue} catalogue */
export const asDune = (catalogue) => /** @type {DuneCatalogue} */ (/** @type {unknown} */ (catalogue));

/**
 * @template {{id: string}} Entry
 * @param {Entry[]} entries
 * @returns {(id: string) => Entry}
 */
function byId(entries) {
  const index = Object.fromEntries(entries.map((entry) => [entry.id, entry]));
  return (id) => index[id];
}

/** @param {Catalogue} catalogue */
export function createNames(catalogue) {
  const { factions, leaders, cards, territories } = asDune(catalogue);
  const [faction, territory] = [byId(factions), byId(territories)];
  return {
    faction,
    territory,
    territories,
    leader: byId(leaders),
    card: byId(cards),

    /** @param {string} location */
    location(location) {
      const { name, sectors } = territory(territoryOf(location));
      return sectors.length > 1 ? `${name} (sector ${location.split(':')[1]})` : name;
    },

    /**
     * @param {string} owner
     * @param {Forces} forces
     */
    forces(owner, { ordinary, elite }) {
      const names = faction(owner);
      const elites = owner === 'ixians' ? counted(elite, names.elite) : `${elite} ${names.elite}`;
      return [(ordinary || !elite) && counted(ordinary, names.ordinary), elite && elites].filter(Boolean).join(' and ');
    },
  };
}
