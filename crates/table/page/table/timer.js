// The turn timer.

import { el } from '../dom.js';

/** @import { State } from '../types.js' */
/** @import { Game } from './game.js' */
/** @import { Post } from './screen.js' */

/** With this few seconds left, a clock warns. */
export const LOW = 20;

/** @param {number} seconds */
function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, '0');
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * @param {State} state
 * @param {number} now The server's time.
 * @returns {[seat: string, seconds: number][]} For each clock that is running.
 */
export function timeLeft({ timer, status }, now) {
  if (!timer || status !== 'playing') return [];
  return Object.entries(timer.deadlines).map(([seat, end]) => [seat, Math.max(0, Math.ceil((end - now) / 1000))]);
}

/**
 * @param {State} state
 * @param {number} now
 * @param {Game} game
 * @param {Post} post
 */
export function clocks(state, now, game, post) {
  const claim = Object.keys(state.players).length > 2 ? 'Replace with a bot' : 'Claim the win';
  const running = timeLeft(state, now);
  // Five others can be asked at once, and the bar has room only for the one with the least time.
  const [soonest] = running.filter(([seat]) => seat !== state.seat).sort((a, b) => a[1] - b[1]);
  const shown = running.filter((clock) => clock === soonest || clock[0] === state.seat);
  return shown.flatMap(([seat, seconds]) => [
    el(
      'span',
      { class: ['clock', seconds <= LOW && 'low'], role: 'timer' },
      `${seat === state.seat ? 'You' : game.seatName(seat)} `,
      el('b', {}, seconds > 0 ? clockFace(seconds) : 'out of time'),
    ),
    seconds === 0 &&
      state.seat &&
      seat !== state.seat &&
      el('button', { class: 'primary', onclick: () => post('claim') }, claim),
  ]);
}
