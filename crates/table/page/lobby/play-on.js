// Starts a new game from a point of a finished one.

import { call, catalogue } from '../api.js';
import { el, fill, modal } from '../dom.js';
import { rulesOf } from './games.js';
import { enterNewGame, passesFor } from './seating.js';
import { botSetting, nameSetting, paceSetting, timerSetting } from './settings.js';
import { attempt, errorLine, tiles } from './widgets.js';

/** @import { SeatRequest, State } from '../types.js' */

const OPPONENTS = [
  { value: 'bot', label: 'A bot' },
  { value: 'friend', label: 'A friend' },
];

/**
 * @param {string} id
 * @param {string} token
 * @param {number} point
 * @param {Pick<State, 'game' | 'seat'>} state
 * @returns {Promise<HTMLDialogElement>}
 */
export async function playOnDialog(id, token, point, state) {
  const offered = await catalogue(state.game);
  const seats = Object.entries(rulesOf(state.game).seats).map(([value, { name }]) => ({ value, label: name }));
  let seat = state.seat ?? seats[0].value;
  let withBot = true;

  const [name, bot, pace, timer] = [nameSetting(), botSetting(offered), paceSetting(), timerSetting()];
  const settings = el('div', { class: 'settings-row' });
  const errors = errorLine();

  /** @param {string} opponent */
  function chooseOpponent(opponent) {
    withBot = opponent === 'bot';
    fill(settings, withBot ? [bot.element, pace.element] : [name.element, timer.element]);
  }

  /**
   * @param {string} which
   * @returns {SeatRequest}
   */
  function seatRequest(which) {
    if (which === seat) return { name: name.value(), passes: passesFor(state.game, offered, seat) };
    return withBot ? { bot: bot.value() } : { open: true };
  }

  async function start() {
    const mine = seat;
    const body = {
      seats: Object.fromEntries(offered.seats.map((which) => [which, seatRequest(which)])),
      ...(withBot ? { pace: pace.value() } : { timer: timer.value() }),
    };
    enterNewGame(await call('POST', `/api/games/${id}/review/${point}/games`, { token, body }), mine);
  }

  chooseOpponent('bot');
  return modal(
    'Play on from here',
    el(
      'form',
      { class: 'stack', onsubmit: attempt(errors, start) },
      el('p', { class: 'muted' }, 'A new game begins at this position. The finished one stays as it is.'),
      tiles('Play as', seats, seat, (value) => (seat = value)),
      tiles('Against', OPPONENTS, 'bot', chooseOpponent),
      settings,
      errors,
      el('button', { class: 'primary start' }, 'Start the game'),
    ),
  );
}
