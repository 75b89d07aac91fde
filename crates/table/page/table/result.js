// How the game ended, and what can be done next.

import { el } from '../dom.js';
import { lobbyOf } from '../lobby/games.js';
import { prompt } from './decision.js';

/** @import { Result, State } from '../types.js' */
/** @import { Game } from './game.js' */

/**
 * @param {Result} result
 * @param {string | null} seat
 * @param {Game} game
 */
export function verdict({ winners, finished }, seat, game) {
  if (winners.length === 0) return finished ? 'A draw' : 'The game was stopped';
  if (seat && winners.includes(seat)) return 'You win';
  const names = winners.map(game.seatName);
  return game.victory?.(names) ?? `The ${names.join(' and the ')} ${names.length > 1 ? 'win' : 'wins'}`;
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function resultPanel({ id, game: name, result, seat, log }, game) {
  if (!result) return [prompt('The game is over.')];
  return [
    prompt([
      el('span', { class: ['verdict', seat && result.winners.includes(seat) && 'won'] }, verdict(result, seat, game)),
      el('span', { class: 'muted' }, ` Reason: ${result.reason}`),
    ]),
    el(
      'div',
      { class: 'row' },
      log.length > 1 && el('a', { class: 'button primary', href: `#/review/${id}` }, 'Review the game'),
      el('a', { class: 'button', href: lobbyOf(name) }, 'New game'),
    ),
  ];
}
