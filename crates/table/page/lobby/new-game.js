// The form that starts a game of two seats with decks.

import { call } from '../api.js';
import { el, fill } from '../dom.js';
import { loadSetting, saveSetting } from '../storage.js';
import { deckPicker } from './deck-picker.js';
import { enterNewGame, passesFor } from './seating.js';
import { botSetting, nameSetting, paceSetting, timerSetting } from './settings.js';
import { attempt, errorLine, tiles } from './widgets.js';

/** @import { Catalogue, SeatRequest } from '../types.js' */
/** @import { DeckRules } from './games.js' */
/** @import { Setting } from './settings.js' */

const OPPONENTS = [
  { value: 'bot', label: 'A bot', note: 'Starts at once', verb: 'Start the game' },
  { value: 'friend', label: 'A friend', note: 'Send a link', verb: 'Get an invite link' },
  { value: 'anyone', label: 'Anyone', note: 'List it as open', verb: 'List the game' },
];

/**
 * @param {DeckRules} rules
 * @param {Catalogue} catalogue
 */
export function newGameForm(rules, catalogue) {
  const { game } = rules;
  const seats = Object.entries(rules.seats).map(([value, { name, aim }]) => ({ value, label: name, note: aim }));
  let seat = (seats.find(({ value }) => value === loadSetting(`seat/${game}`)) ?? seats[0]).value;
  // Never remembered, so that a game against a bot is always two clicks away at most.
  let opponent = OPPONENTS[0];
  /** @type {Map<string, Setting<string>>} */
  let pickers = new Map();

  const [name, bot, pace, timer] = [nameSetting(), botSetting(catalogue), paceSetting(), timerSetting()];
  const decks = el('div', { class: 'matchup' });
  const settings = el('div', { class: 'settings-row' });
  const errors = errorLine();
  const submit = el('button', { class: 'primary start' });

  function show() {
    const withBot = opponent.value === 'bot';
    const others = withBot ? catalogue.seats.filter((other) => other !== seat) : [];
    pickers = new Map(
      [seat, ...others].map((it) => [it, deckPicker(rules, catalogue, it, it === seat ? 'own' : 'bot')]),
    );
    fill(
      decks,
      [...pickers.values()].map((picker) => picker.element),
      !withBot && el('p', { class: 'muted their-deck' }, 'Your opponent chooses a deck when they join.'),
    );
    fill(settings, name.element, withBot ? [bot.element, pace.element] : timer.element);
    submit.textContent = opponent.verb;
    errors.textContent = '';
  }

  /**
   * @param {string} which
   * @returns {SeatRequest}
   */
  function seatRequest(which) {
    const deck = pickers.get(which)?.value();
    if (which === seat) return { deck, name: name.value(), passes: passesFor(game, catalogue, seat) };
    return opponent.value === 'bot' ? { deck, bot: bot.value() } : { open: true };
  }

  async function start() {
    const mine = seat;
    const body = {
      game,
      seats: Object.fromEntries(catalogue.seats.map((which) => [which, seatRequest(which)])),
      ...(opponent.value === 'bot'
        ? { pace: pace.value() }
        : { timer: timer.value(), listed: opponent.value === 'anyone' }),
    };
    enterNewGame(await call('POST', '/api/games', { body }), mine);
  }

  show();
  return el(
    'form',
    { class: 'sheet new-game', 'aria-label': 'New game', onsubmit: attempt(errors, start) },
    tiles('Play as', seats, seat, (value) => {
      seat = value;
      saveSetting(`seat/${game}`, seat);
      show();
    }),
    tiles('Against', OPPONENTS, opponent.value, (value) => {
      opponent = OPPONENTS.find((it) => it.value === value) ?? opponent;
      show();
    }),
    decks,
    settings,
    el('div', { class: 'start-row' }, errors, submit),
  );
}
