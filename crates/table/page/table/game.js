// What the table needs of a game. Each game has a folder of its name, whose `game.js` exports a `Game` as `game`.

import { capitalised } from '../words.js';

/** @import { Child } from '../dom.js' */
/** @import { CardEntry, Catalogue, Decision, LogLine, Player, Refusal, Stage } from '../types.js' */

/**
 * One position, as the table shows it.
 * @template [View=any]
 * @typedef {object} Scene
 * @property {View} view
 * @property {Stage | null} stage
 * @property {Map<string, CardEntry>} cards
 * @property {string | null} seat The seat to draw nearest the player.
 * @property {Record<string, Player>} players
 * @property {Decision | null} decision
 * @property {LogLine[]} log
 * @property {LogLine[]} recent What has happened since the player's last move.
 */

/** @typedef {{option: number} | {shortcut: number}} Move */

/**
 * What a board can ask of the table.
 * @typedef {object} Host
 * @property {(event: MouseEvent, move: Move) => boolean} choose False if the click was ignored.
 * @property {() => Promise<Refusal[]>} why
 * @property {() => void} redraw Asks the board for its question again, after a change that is not yet a move.
 */

/**
 * An option, as the decision bar shows it.
 * @typedef {object} Choice
 * @property {number} index
 * @property {string} label
 * @property {string} [note] In smaller type, under the label.
 * @property {Child} [cost]
 * @property {'main' | 'pass' | 'more' | 'idle'} place `more` and `idle` are folded away.
 * @property {string} [fold] The heading that `more` is folded under, if not the usual one.
 * @property {number} [number] The number that it names, if that is all it does.
 * @property {Record<string, unknown>} [props] More attributes for its button.
 */

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {Child} [detail]
 * @property {string} [rule]
 * @property {Choice[]} choices Every option that `picker` and `controls` do not have.
 * @property {Child} [picker] The game's own way to make the main choice, which goes above the other options.
 * @property {boolean} [isMidway] It is a later step of a larger choice, so the way back is offered beside it.
 * @property {Child} [controls] The game's own buttons, which stay in one place at the foot of the bar.
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {HTMLElement} spotlight What the present decision is about. It goes above the decision bar.
 * @property {(scene: Scene) => void} show
 * @property {() => Question} question About the scene last shown, whether or not the player is being asked.
 * @property {() => void} destroy
 */

/**
 * @typedef {object} Game
 * @property {(host: Host, catalogue: Catalogue) => Board} createBoard
 * @property {(seat: string) => string} seatName
 * @property {(names: string[]) => string} [victory] Says who won, if "The … wins" does not suit the seats' names.
 * @property {boolean} hasScenarios
 * @property {(view: any) => string} turnName
 * @property {(view: any) => string} summary The main figures, for a screen reader.
 * @property {(text: string) => string} plain The engine's words without its numbers for objects.
 * @property {(line: LogLine) => boolean} startsTurn
 * @property {(line: LogLine, cards: Map<string, CardEntry>) => Child} lineContent
 * @property {[key: string, does: string][]} moveKeys
 * @property {[key: string, does: string][]} boardKeys Those that also work in a review.
 */

/**
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  return (await import(`../${encodeURIComponent(name)}/game.js`)).game;
}

/**
 * @param {Catalogue} catalogue
 * @param {CardEntry[]} overrides The versions that this game was begun with.
 */
export function cardsById(catalogue, overrides) {
  return new Map([...catalogue.cards, ...overrides].map((entry) => [entry.id, entry]));
}

/**
 * "Ada", "Heuristic bot", or null for a player who gave no name.
 * @param {Player | undefined} player
 */
export function playerName(player) {
  return player?.name || (player?.bot ? `${capitalised(player.bot)} bot` : null);
}

/**
 * A host that also closes a menu or a dialog once a choice has been taken.
 * @param {Host} host
 * @param {() => void} close
 * @returns {Host}
 */
export function closingOnChoice(host, close) {
  return { ...host, choose: (event, move) => host.choose(event, move) && (close(), true) };
}
