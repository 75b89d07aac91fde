// What the server sends and takes, as docs/http.md describes it. A game's own shapes, such as its view, are beside its board.

/** @typedef {'waiting' | 'playing' | 'over'} Status */

/**
 * @typedef {object} Player
 * @property {string | null} name
 * @property {string | null} bot
 * @property {boolean} open
 * @property {boolean} needs_deck
 */

/** @typedef {{rules?: string}} Settings What was chosen for the game as a whole. */

/**
 * What anyone may know of a game.
 * @typedef {object} Lobby
 * @property {string} id
 * @property {string} game
 * @property {Settings} settings
 * @property {Status} status
 * @property {number | null} timer Seconds for each player in one turn.
 * @property {boolean} listed
 * @property {Record<string, Player>} players
 */

/**
 * One entry of `seats` in a request for a new game.
 * @typedef {object} SeatRequest
 * @property {string} [deck]
 * @property {string} [name]
 * @property {string[]} [passes]
 * @property {string} [bot]
 * @property {boolean} [open]
 */

/** @typedef {{id: string, tokens: Record<string, string>, invites?: Record<string, string>}} Created */

/** @typedef {{turn: number, phase: string, step: string, rule: string}} Stage */

/**
 * @typedef {object} LogLine
 * @property {string} kind `chat` and `notice` are the table's own.
 * @property {string} text
 * @property {string} [seat]
 * @property {string} [side]
 * @property {string[]} [cards]
 * @property {string | number} [label]
 * @property {string} [server]
 * @property {number} [amount]
 * @property {number} [from] On a line of kind `undo`, the index of the first line that it takes back.
 */

/**
 * @typedef {object} CardReference
 * @property {string | number} [label]
 * @property {string} [id]
 * @property {string} [zone]
 * @property {boolean} [faceup]
 * @property {string} [deck]
 * @property {number} [depth]
 */

/** @typedef {{do: string, server?: string, card?: CardReference} & Record<string, any>} Meaning */

/**
 * @typedef {object} Quote
 * @property {number} [credits]
 * @property {number} [clicks]
 * @property {string[]} [other]
 * @property {any[]} [sources]
 * @property {{id: string, title: string} | null} [card] The card that the option is about, if the seat knows it.
 * @property {boolean} [idle] The option would have no effect.
 */

/** @typedef {{label: string, meaning: Meaning, quote: Quote}} Option */
/** @typedef {{label: string, steps: string[]}} Shortcut */
/** @typedef {{id: number, options: Option[], shortcuts: Shortcut[]}} Decision */
/** @typedef {{standing: string[], hold: boolean}} Passes */
/** @typedef {{to: 'decision' | 'action' | 'turn', label: string, free: boolean}} Undo */
/** @typedef {{seconds: number, deadlines: Record<string, number>}} Timer */
/** @typedef {{winners: string[], reason: string, finished: boolean}} Result */

/**
 * A game as one seat knows it.
 * @template [View=any]
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {Settings} settings
 * @property {boolean} listed
 * @property {string | null} seat Null for a spectator.
 * @property {Status} status
 * @property {Record<string, Player>} players
 * @property {View | null} view
 * @property {string | null} problem Why a game that has begun has no view.
 * @property {Stage | null} stage
 * @property {CardEntry[]} cards
 * @property {LogLine[]} log
 * @property {number} log_start
 * @property {Decision | null} decision
 * @property {Passes | null} passes
 * @property {Undo[]} undo
 * @property {{seat: string, to: Undo['to']} | null} undo_request
 * @property {Timer | null} timer
 * @property {Result | null} result
 */

/** @typedef {{label: string, meaning: Meaning, reason: string, rule: string}} Refusal */

/** @typedef {{turn: number, seat: string | null, label: string | null, lines: number}} ReviewPoint */
/** @typedef {{log: LogLine[], points: ReviewPoint[]}} Review */

/**
 * @template [View=any]
 * @typedef {{view: View, stage: Stage, cards: CardEntry[]}} Position
 */

/**
 * @typedef {object} CardEntry
 * @property {string} id
 * @property {string} title
 * @property {string} side
 * @property {string} faction
 * @property {string} faction_name
 * @property {string} type
 * @property {string[]} subtypes
 * @property {string[]} pools
 * @property {boolean} unique
 * @property {number} deck_limit
 * @property {string} text A line for each ability.
 * @property {number | 'X'} [cost]
 * @property {number} [trash_cost]
 * @property {number} [strength]
 * @property {number} [memory]
 * @property {number} [requirement]
 * @property {number} [points]
 * @property {number} [link]
 * @property {number} [influence]
 * @property {number} [minimum_deck]
 * @property {number} [influence_limit]
 * @property {string} [printed]
 * @property {string} [image]
 */

/** @typedef {{name: string, label: string, seats: string[], default: string[]}} StandingPass */

/**
 * A built-in deck, or one that the player has saved.
 * @typedef {{name: string, side: string, identity: string, list: string}} Deck
 */

/**
 * @typedef {object} Catalogue
 * @property {string[]} seats
 * @property {string[]} bots
 * @property {{bot: string, label: string}[]} levels
 * @property {string[]} pools
 * @property {StandingPass[]} passes
 * @property {Deck[]} decks
 * @property {CardEntry[]} cards
 */

/**
 * @typedef {object} DeckCheck
 * @property {string} name
 * @property {string} side
 * @property {string} identity
 * @property {string} identity_id
 * @property {Record<string, number>} ids
 * @property {Record<string, number>} counts
 * @property {number} cards
 * @property {number} influence
 * @property {number | null} agenda_points
 * @property {boolean} legal
 * @property {string[]} problems
 */

export {};
