// What a bot would do in the player's place. It is shown, and taken only if the player says so.

import { call } from '../api.js';
import { el } from '../dom.js';
import { optionWords } from './decision.js';
import { hotkey } from './keys.js';

/** @import { State } from '../types.js' */
/** @import { Game, Host } from './game.js' */

/**
 * @param {string} token
 * @param {Game} game
 * @param {Host} host
 * @param {(error: unknown) => void} onFailed
 */
export function createHints(token, game, host, onFailed) {
  /** @type {{decision: number, option?: number} | undefined} With no option, the bot is still thinking. */
  let hint;

  /** @param {State} state */
  async function ask({ id, decision }) {
    if (!decision) return;
    const asked = (hint = { decision: decision.id });
    host.redraw();
    const answer = await call('GET', `/api/games/${id}/hint`, { token }).catch(onFailed);
    if (hint === asked) hint = answer;
    host.redraw();
  }

  return {
    /** @param {State} state */
    button(state) {
      const isAlone = Object.entries(state.players).every(([seat, { bot }]) => (seat === state.seat) === !bot);
      const props = { 'data-key': 'hint', 'aria-disabled': String(!state.decision), onclick: () => ask(state) };
      return state.status === 'playing' && isAlone && el('button', { ...props, ...hotkey('!') }, 'Hint');
    },

    /** @param {State} state */
    banner({ decision }) {
      if (!decision || hint?.decision !== decision.id) return null;
      const { option } = hint;
      return el(
        'div',
        { class: 'advice', role: 'status', 'data-key': 'advice' },
        option === undefined
          ? 'The bot is thinking…'
          : el(
              'button',
              { class: 'option', onclick: (event) => host.choose(event, { option }) },
              optionWords(`Hint: ${game.plain(decision.options[option].label)}`, 'Click to take it'),
            ),
      );
    },
  };
}
