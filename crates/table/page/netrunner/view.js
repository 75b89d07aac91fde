// The shape of a Netrunner view, and the names of its parts.

/** @typedef {'corp' | 'runner'} Side */
/** @typedef {{id: string, title: string}} Face */
/** @typedef {{text: string, broken: boolean, resolved: boolean}} Subroutine */

/**
 * @typedef {object} Card
 * @property {number} [label] On the table.
 * @property {number} [depth] In a deck.
 * @property {string} [id] If the seat knows the card.
 * @property {string} [title]
 * @property {boolean} faceup
 * @property {boolean} [new]
 * @property {boolean} [flipped]
 * @property {Record<string, number>} [counters]
 * @property {number} [strength]
 * @property {number} [requirement]
 * @property {number} [points]
 * @property {Subroutine[]} [subroutines]
 * @property {Card[]} [hosted]
 */

/** @typedef {{count: number, known: Card[]}} Pile */
/** @typedef {'hand' | 'deck' | 'discard' | 'set_aside' | 'removed'} PileName */
/** @typedef {{identity: Card, credits: number, clicks: number, points: number, points_to_win: number, max_hand: number, scored: Card[], in_play: Card[]} & Record<PileName, Pile>} PlayerView */
/** @typedef {{server: string, ice: Card[], root: Card[]}} Server The ice is innermost first. */

/**
 * @typedef {object} Run
 * @property {string} server
 * @property {string} phase
 * @property {number | null} at
 * @property {number} ice_ahead
 * @property {number} bad_publicity_fund
 * @property {boolean} successful
 * @property {number} accesses
 */

/** @typedef {{question: string, rule: string, text: string, ability: string | null, source: Card | null, subject: Card | null, chosen: number}} Prompt */

/**
 * @typedef {object} View
 * @property {Side | null} seat
 * @property {number} turn
 * @property {Side} active_side
 * @property {number} points_to_win
 * @property {string | null} window
 * @property {PlayerView} corp
 * @property {PlayerView} runner
 * @property {number} bad_publicity
 * @property {number} tags
 * @property {number} core_damage
 * @property {number} link
 * @property {number} free_memory
 * @property {string | null} mark
 * @property {Server[]} servers
 * @property {Card[]} rig
 * @property {Run | null} run
 * @property {Card | null} encounter
 * @property {Card | null} accessed
 * @property {{base: number, corp_bid: number | null} | null} trace
 * @property {{source: Face, text: string, chosen: string[]}[]} effects
 * @property {{card: Face, zones: string[]}[]} clues
 * @property {Side | null} waiting_for
 * @property {Prompt | null} prompt
 */

/** @type {Record<Side, Record<PileName, string>>} */
export const ZONES = {
  corp: { hand: 'hq', deck: 'rd', discard: 'archives', set_aside: 'set_aside', removed: 'removed' },
  runner: { hand: 'grip', deck: 'stack', discard: 'heap', set_aside: 'set_aside', removed: 'removed' },
};

/** @type {Record<string, string>} */
const NAMES = {
  corp: 'Corp',
  runner: 'Runner',
  hq: 'HQ',
  rd: 'R&D',
  archives: 'Archives',
  grip: 'Grip',
  stack: 'Stack',
  heap: 'Heap',
  set_aside: 'Set aside',
  removed: 'Removed',
  play: 'the play area',
  corp_scored: "the Corp's score area",
  runner_scored: "the Runner's score area",
};

/** @param {string} word A side, a zone or a server. */
export function nameOf(word) {
  return NAMES[word] ?? word.replace(/^remote/, 'Remote ');
}

/**
 * The engine's words without the labels, such as "[12]", that tell like cards apart.
 * @param {string} text
 */
export function plain(text) {
  return text.replace(/ \[\d+\]/g, '');
}

/**
 * The view gives the Runner's position as the ice just passed, until they move on from it (6.9.4d).
 * @param {View} view
 * @param {Run} run
 * @returns {number} How many pieces of ice are between the Runner and the server.
 */
export function iceToPass(view, run) {
  const passed = run.phase === 'movement' && view.window !== 'movement';
  return run.ice_ahead + (run.at === null || passed ? 0 : 1);
}

/** @param {View} view */
export function approached({ run, servers }) {
  return run?.phase === 'approach'
    ? servers.flatMap(({ ice }) => ice).find((card) => card.label === run.at)
    : undefined;
}
