// Starts a new game from a point of a finished one.

import { call, catalogue } from '../api.js';
import { el, modal } from '../dom.js';
import { seatName } from './games.js';
import { seatPlan } from './seat-plan.js';
import { enterNewGame } from './seating.js';
import { attempt, errorLine, tiles } from './widgets.js';

/** @import { State } from '../types.js' */

/**
 * @param {string} id
 * @param {string} token
 * @param {number} point
 * @param {Pick<State, 'game' | 'seat' | 'players'>} state
 * @returns {Promise<HTMLDialogElement>}
 */
export async function playOnDialog(id, token, point, state) {
  const offered = await catalogue(state.game);
  const seats = offered.seats
    .filter((value) => value in state.players)
    .map((value) => ({ value, label: seatName(state.game, value) }));
  let seat = state.seat ?? seats[0].value;
  const plan = seatPlan(state.game, offered, seats, ['bot', 'friend']);
  const errors = errorLine();

  async function start() {
    const mine = seat;
    enterNewGame(await call('POST', `/api/games/${id}/review/${point}/games`, { token, body: plan.request() }), mine);
  }

  plan.sitAt(seat);
  return modal(
    'Play on from here',
    el(
      'form',
      { class: 'stack', onsubmit: attempt(errors, start) },
      el('p', { class: 'muted' }, 'A new game begins at this position. The finished one stays as it is.'),
      tiles('Play as', seats, seat, (value) => plan.sitAt((seat = value))),
      plan.elements,
      errors,
      el('button', { class: 'primary start' }, 'Start the game'),
    ),
  );
}
