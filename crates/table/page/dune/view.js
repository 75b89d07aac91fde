// The shapes that the engine sends, and small readings of them.

/** @typedef {{ordinary: number, elite: number}} Forces */
/** @typedef {'nobody' | 'cheap_hero' | {leader: string}} Commander */
/** @typedef {{leader: Commander, kwisatz: boolean, weapon: string | null, defense: string | null, dial: number, support: number}} Plan The dial is in halves. */
/** @typedef {{kind: string, of?: any}} Tagged A move or an ability. */
/** @typedef {{leader: string, dead: boolean, captor: string | null, fought: string | null, master?: string}} LeaderView */
/** @typedef {{spice: number, hand: string[], traitors: string[], prediction: {faction: string, turn: number} | null, storm_dial: number | null}} Secrets */
/** @typedef {{number: number, lots: number, card: string | null, opener: string | null, bid: [string, number] | null, passed: string[]}} Auction */
/** @typedef {{territory: string, sides: Side[], revealed: boolean}} Battle The aggressor is first. */

/**
 * @typedef {object} Side
 * @property {string} faction
 * @property {Forces} forces
 * @property {boolean} elites_double
 * @property {boolean} needs_spice
 * @property {boolean} has_kwisatz
 * @property {{play: boolean, class: string} | null} voice
 * @property {keyof Plan | null} told
 * @property {Partial<Plan> | null} told_part
 * @property {boolean} sealed
 * @property {Plan | null} plan
 * @property {string} [partner] The other of Ecaz and its ally, where both fight.
 */

/**
 * @typedef {object} PlayerView
 * @property {string} faction
 * @property {number} circle
 * @property {string | null} ally
 * @property {string[]} offers
 * @property {{location: string, forces: Forces}[]} groups
 * @property {string[]} advisors
 * @property {Forces} reserve
 * @property {Forces} tanks
 * @property {number} cards
 * @property {number} bribes
 * @property {[held: number, needed: number]} strongholds
 * @property {boolean} power_used
 * @property {LeaderView[]} leaders
 * @property {number} captured
 * @property {number} face_down
 * @property {number | null} pledge
 * @property {Secrets | null} secrets
 */

/**
 * @typedef {object} View
 * @property {string | null} me
 * @property {string} rules
 * @property {number} turn
 * @property {string} phase
 * @property {string[]} asked
 * @property {({kind: string} & Record<string, any>) | null} decision
 * @property {string | null} prompt
 * @property {number | null} storm
 * @property {number | null} storm_distance
 * @property {boolean} wall_stands
 * @property {[location: string, amount: number][]} spice
 * @property {(string | null)[]} last_blows
 * @property {'shai_hulud' | {territory: string} | null} next_spice_card
 * @property {number} treachery_deck
 * @property {number} treachery_discards
 * @property {PlayerView[]} players In storm order.
 * @property {number | null} kwisatz_losses
 * @property {boolean} kwisatz_dead
 * @property {Auction | null} auction
 * @property {string | null} active
 * @property {boolean} karama_rate
 * @property {string[]} yet_to_ship
 * @property {Battle | null} battle
 * @property {Tagged[]} windows
 * @property {{faction: string, card: string, spent_on: string | {shipment: string}}[]} spent
 * @property {{faction: string, claim: any, yes: boolean}[]} promises
 * @property {string[] | null} winners
 * @property {Expansion} [expansion]
 */

/**
 * A card that the Richese sell.
 * @typedef {object} RicheseLot
 * @property {string | null} card
 * @property {boolean} black_market
 * @property {'open' | 'silent' | {once_around: unknown}} style
 * @property {[string, number] | null} bid
 * @property {string[]} waiting
 * @property {number | null} sealed_bid
 */

/**
 * @typedef {object} Expansion A value is null where the viewer does not know it.
 * @property {string[]} notes
 * @property {string | null} gate
 * @property {string[]} draft
 * @property {string | null} won
 * @property {string[]} unmasked
 * @property {{kind: string, face?: string}} inflation
 * @property {number} cache_size
 * @property {string[] | null} cache
 * @property {RicheseLot | null} lot
 * @property {[location: string, value: number | null] | null} no_field
 * @property {number | null} last_no_field
 * @property {[territory: string, token: string][]} ambassadors
 * @property {string[]} ambassador_supply
 * @property {string | null} loyal
 * @property {[territory: string, token: string | null][]} terror
 * @property {(string | null)[]} terror_supply
 * @property {boolean} extorting
 * @property {string | null} barren
 */

export const SECTORS = 18;
export const LAST_TURN = 10;

/** @param {string} location */
export const territoryOf = (location) => location.split(':')[0];

/** @param {Forces} forces */
export const count = ({ ordinary, elite }) => ordinary + elite;

/**
 * The sectors that the storm will pass over, the last being where it stops. There are none while that is not known.
 * @param {View} view
 */
export function stormPath({ storm, storm_distance: distance }) {
  if (storm === null || distance === null) return [];
  return Array.from({ length: Math.min(distance, SECTORS) }, (_, step) => ((storm + step) % SECTORS) + 1);
}

/**
 * The forces in a location, in storm order.
 * @param {View} view
 * @param {string} location
 */
export function groupsAt({ players }, location) {
  return players.flatMap(({ faction, groups, advisors }) =>
    groups
      .filter((group) => group.location === location)
      .map(({ forces }) => ({ faction, forces, advisors: advisors.includes(territoryOf(location)) })),
  );
}

/**
 * @param {View} view
 * @param {string} location
 */
export const spiceAt = ({ spice }, location) => spice.find(([where]) => where === location)?.[1] ?? 0;

/**
 * Atomics lowers that of the Moritani and their ally.
 * @param {View} view
 * @param {{id: string, hand_limit: number}} faction
 */
export function handLimit({ expansion, players }, { id, hand_limit }) {
  const isLowered = id === 'moritani' || players.some(({ faction, ally }) => faction === id && ally === 'moritani');
  return hand_limit - Number(isLowered && !!expansion?.barren);
}

/**
 * Zoal's is that of whoever he faces.
 * @param {{id: string, strength: number}} leader
 */
export const strengthOf = ({ id, strength }) => (id === 'zoal' ? 'X' : strength);

/**
 * Such as "4½".
 * @param {number} halves
 */
export const inHalves = (halves) => (halves === 1 ? '½' : `${Math.floor(halves / 2)}${halves % 2 ? '½' : ''}`);

/**
 * The lines of some kinds, each of which has its event's fields.
 * @param {import('../types.js').LogLine[]} lines
 * @param {...string} kinds
 * @returns {(import('../types.js').LogLine & Record<string, any>)[]}
 */
export const linesOf = (lines, ...kinds) => lines.filter(({ kind }) => kinds.includes(kind));
