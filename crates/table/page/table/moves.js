// Sends the player's moves, one for each decision.

import { ApiError, call, send } from '../api.js';

/** @import { Refusal, State } from '../types.js' */
/** @import { Host } from './game.js' */

/** A second click this soon after a move is taken as part of the first. */
const DOUBLE_CLICK_MS = 450;

/**
 * @param {string} id
 * @param {string} token
 * @param {{state: () => State, onSent: () => void, onFailed: (error: unknown) => void}} screen
 * @returns {Omit<Host, 'redraw'> & {inFlight: () => boolean}}
 */
export function createMoves(id, token, screen) {
  /** @type {number | null} */
  let answered = null;
  let lastMove = -Infinity;
  /** @type {WeakMap<State, Promise<Refusal[]>>} */
  const refusals = new WeakMap();

  // A move is in flight until the state shows its result, which may be after the server's answer.
  const inFlight = () => answered === screen.state().decision?.id;

  return {
    inFlight,

    choose(event, move) {
      const { decision } = screen.state();
      if (!decision || inFlight() || (event.detail > 1 && event.timeStamp - lastMove < DOUBLE_CLICK_MS)) return false;
      answered = decision.id;
      lastMove = event.timeStamp;
      send(id, token, 'moves', { decision: decision.id, ...move }).catch((error) => {
        // 409: it was answered elsewhere, and the state that says so is on its way.
        if (error instanceof ApiError && error.status === 409) return;
        if (answered === decision.id) answered = null;
        screen.onFailed(error);
      });
      screen.onSent();
      return true;
    },

    why() {
      const state = screen.state();
      if (!state.seat || state.status !== 'playing') return Promise.resolve([]);
      const answer = refusals.get(state) ?? call('GET', `/api/games/${id}/why`, { token });
      refusals.set(state, answer);
      answer.catch(() => refusals.delete(state));
      return answer;
    },
  };
}
