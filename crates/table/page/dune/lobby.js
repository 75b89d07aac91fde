// Dune as the lobby sees it: the form that starts a game.

import { call } from '../api.js';
import { el } from '../dom.js';
import { seatPlan } from '../lobby/seat-plan.js';
import { enterNewGame } from '../lobby/seating.js';
import { attempt, capitalised, errorLine, tiles } from '../lobby/widgets.js';
import { loadSetting, saveSetting } from '../storage.js';
import { emblem, lookOf, seatName } from './looks.js';
import { asDune } from './names.js';

/** @import { Catalogue } from '../types.js' */

const GAME = 'dune';

/** @type {Record<string, string>} */
const RULES_NOTES = { advanced: 'Every power, and spice in battle', basic: 'Fewer powers, simpler battles' };

/**
 * Tiles that remember their choice.
 * @param {string} key
 * @param {string} legend
 * @param {Parameters<typeof tiles>[1]} options
 * @param {(value: string) => void} [onChange]
 */
function rememberedTiles(key, legend, options, onChange) {
  let chosen = (options.find(({ value }) => value === loadSetting(key)) ?? options[0]).value;
  const element = tiles(legend, options, chosen, (value) => {
    saveSetting(key, (chosen = value));
    onChange?.(value);
  });
  return { element, value: () => chosen };
}

/** @param {Catalogue} catalogue */
function newGameForm(catalogue) {
  const factions = asDune(catalogue).factions.map(({ id, name }) => ({
    value: id,
    label: name,
    note: lookOf(id).aim,
    mark: emblem(id),
    tint: lookOf(id).colour,
  }));
  const ruleSets = asDune(catalogue).rules.map((it) => ({ value: it, label: capitalised(it), note: RULES_NOTES[it] }));
  const errors = errorLine();
  const submit = el('button', { class: 'primary start' });
  const plan = seatPlan(GAME, catalogue, factions, ['bot', 'friend', 'anyone', 'nobody'], (sitters) => {
    const invitation = sitters.includes('friend') ? 'Get the invite links' : 'Start the game';
    submit.textContent = sitters.includes('anyone') ? 'List the game' : invitation;
    errors.textContent = '';
  });
  const seat = rememberedTiles(`seat/${GAME}`, 'Play as', factions, plan.sitAt);
  const rules = rememberedTiles(`rules/${GAME}`, 'Rules', ruleSets);

  async function start() {
    const mine = seat.value();
    const body = { game: GAME, rules: rules.value(), ...plan.request() };
    enterNewGame(await call('POST', '/api/games', { body }), mine);
  }

  plan.sitAt(seat.value());
  return el(
    'form',
    { class: 'sheet new-game', 'aria-label': 'New game', onsubmit: attempt(errors, start) },
    seat.element,
    rules.element,
    plan.elements,
    el('div', { class: 'start-row' }, errors, submit),
  );
}

/** @type {import('../lobby/games.js').Rules} */
export const dune = { game: GAME, title: 'Dune', seatName, newGameForm };
