// Who takes each of the other seats of a game without decks to choose, with the settings that those players call for.

import { el, fill } from '../dom.js';
import { passesFor } from './seating.js';
import { botSetting, nameSetting, paceSetting, timerSetting } from './settings.js';
import { field, select } from './widgets.js';

/** @import { Catalogue, SeatRequest } from '../types.js' */

const SITTERS = { bot: 'A bot', friend: 'A friend, by link', anyone: 'Open to anyone', nobody: 'Not in the game' };

/** @typedef {keyof typeof SITTERS} Sitter */

/**
 * @param {string} game
 * @param {Catalogue} catalogue
 * @param {{value: string, label: string}[]} seats
 * @param {Sitter[]} offered Every seat starts with the first.
 * @param {(sitters: Sitter[]) => void} [onChange] Told of those in the other seats.
 * @param {number} [most] How many can play. The seats beyond that start out of the game.
 */
export function seatPlan(game, catalogue, seats, offered, onChange, most = seats.length) {
  /** @type {Record<string, Sitter>} */
  const sitters = Object.fromEntries(seats.map(({ value }, at) => [value, at < most ? offered[0] : 'nobody']));
  const [name, bot, pace, timer] = [nameSetting(), botSetting(catalogue), paceSetting(), timerSetting()];
  const plan = el('div', { class: 'seat-plan' });
  const settings = el('div', { class: 'settings-row' });
  const caution = el('p', { class: 'caution note-line', role: 'status' });
  let own = '';

  const others = () => seats.filter(({ value }) => value !== own);
  const has = (/** @type {Sitter[]} */ ...kinds) => others().some(({ value }) => kinds.includes(sitters[value]));

  function showSettings() {
    fill(settings, name.element, has('bot') && [bot.element, pace.element], has('friend', 'anyone') && timer.element);
    const exposed = has('friend') && has('anyone');
    caution.textContent = exposed ? 'The game will be listed, so anyone can take a friend’s seat before they do.' : '';
    onChange?.(others().map(({ value }) => sitters[value]));
  }

  /** @param {typeof seats[0]} seat */
  function sitterField({ value, label }) {
    const control = select(
      offered.map((sitter) => [sitter, SITTERS[sitter]]),
      sitters[value],
      (sitter) => {
        sitters[value] = /** @type {Sitter} */ (sitter);
        showSettings();
      },
    );
    return field(label, control);
  }

  /**
   * @param {string} seat
   * @returns {SeatRequest}
   */
  function seatRequest(seat) {
    if (seat === own) return { name: name.value(), passes: passesFor(game, catalogue, seat) };
    return sitters[seat] === 'bot' ? { bot: bot.value() } : { open: true };
  }

  const playing = () => seats.filter(({ value }) => value === own || sitters[value] !== 'nobody');

  function showPlan() {
    fill(plan, others().map(sitterField));
    showSettings();
  }

  return {
    elements: [el('fieldset', {}, el('legend', { class: 'pick-legend' }, 'Against'), plan), caution, settings],
    /** @param {string} seat The player's own. If it was out of the game, it takes the place of the one that is left. */
    sitAt(seat) {
      if (sitters[seat] === 'nobody' && playing().length >= most) {
        [sitters[own || seats[most - 1].value], sitters[seat]] = ['nobody', offered[0]];
      }
      own = seat;
      showPlan();
    },
    /** @param {string[]} wanted As many of these as there is room for play, and no others. */
    lineUp(wanted) {
      const chosen = [own, ...wanted.filter((seat) => seat !== own)].slice(0, most);
      for (const { value } of seats) sitters[value] = chosen.includes(value) ? offered[0] : 'nobody';
      showPlan();
    },
    /** The body of a request for a new game. */
    request() {
      const taken = playing();
      if (taken.length < 2) throw new Error('A game needs at least two players.');
      if (taken.length > most) throw new Error(`A game has at most ${most} players, and this one has ${taken.length}.`);
      return {
        seats: Object.fromEntries(taken.map(({ value }) => [value, seatRequest(value)])),
        ...(has('bot') && { pace: pace.value() }),
        ...(has('friend', 'anyone') && { timer: timer.value(), listed: has('anyone') }),
      };
    },
  };
}
