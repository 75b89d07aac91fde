// Dune as the lobby sees it: the form that starts a game.

import { call } from '../api.js';
import { el } from '../dom.js';
import { seatPlan } from '../lobby/seat-plan.js';
import { enterNewGame } from '../lobby/seating.js';
import { attempt, errorLine, tiles } from '../lobby/widgets.js';
import { loadSetting, saveSetting } from '../storage.js';
import { capitalised } from '../words.js';
import { emblem, lookOf, seatName } from './looks.js';
import { asDune } from './names.js';

/** @import { Catalogue } from '../types.js' */
/** @import { Faction } from './names.js' */

const GAME = 'dune';
const MOST_PLAYERS = 6;

/** @type {Record<string, string>} */
const HOUSE_RULES = {
  cancelled_cache: 'How many lots replace a cancelled cache auction',
  empty_cache: 'What follows a Black Market when the cache is empty',
  arrival_order: 'The order of intrusion, Ambassadors and Terror',
};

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

/**
 * Buttons that fill the other seats with bots.
 * @param {Faction[]} factions
 * @param {(seats: string[]) => void} lineUp
 */
function lineUps(factions, lineUp) {
  const drawn = () =>
    factions
      .map((faction) => ({ faction, lot: Math.random() }))
      .sort((one, other) => one.lot - other.lot)
      .map(({ faction }) => faction);
  const choices = {
    'The first six': () => factions.filter(({ expansion }) => !expansion),
    'The expansions': () => factions.filter(({ expansion }) => expansion),
    'Any, by chance': drawn,
  };
  return el(
    'div',
    { class: 'line-ups', role: 'group', 'aria-label': 'Fill the table' },
    el('span', { class: 'muted' }, 'Fill the table with'),
    Object.entries(choices).map(([words, pick]) =>
      el('button', { type: 'button', onclick: () => lineUp(pick().map(({ id }) => id)) }, words),
    ),
  );
}

/** @param {string[]} rules */
function houseRules(rules) {
  const boxes = rules.map((rule) => el('input', { type: 'checkbox', name: rule }));
  const element = el(
    'details',
    { class: 'house-rules' },
    el('summary', {}, 'House rules'),
    el('p', { class: 'muted' }, 'Tick a question to leave it unsettled: a Karama that would need its answer is refused.'),
    boxes.map((box) => el('label', {}, box, ` ${HOUSE_RULES[box.name]}`)),
  );
  return { element, unsettled: () => boxes.filter((box) => box.checked).map((box) => box.name) };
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
  const nameStart = (/** @type {string[]} */ sitters) => {
    const invitation = sitters.includes('friend') ? 'Get the invite links' : 'Start the game';
    submit.textContent = sitters.includes('anyone') ? 'List the game' : invitation;
    errors.textContent = '';
  };
  const plan = seatPlan(GAME, catalogue, factions, ['bot', 'friend', 'anyone', 'nobody'], nameStart, MOST_PLAYERS);
  const house = houseRules(asDune(catalogue).house_rules);
  const seat = rememberedTiles(`seat/${GAME}`, 'Play as', factions, plan.sitAt);
  const rules = rememberedTiles(`rules/${GAME}`, 'Rules', ruleSets);

  async function start() {
    const mine = seat.value();
    const body = { game: GAME, rules: rules.value(), unsettled: house.unsettled(), ...plan.request() };
    enterNewGame(await call('POST', '/api/games', { body }), mine);
  }

  plan.sitAt(seat.value());
  return el(
    'form',
    { class: 'sheet new-game', 'aria-label': 'New game', onsubmit: attempt(errors, start) },
    seat.element,
    rules.element,
    lineUps(asDune(catalogue).factions, plan.lineUp),
    plan.elements,
    house.element,
    el('div', { class: 'start-row' }, errors, submit),
  );
}

/** @type {import('../lobby/games.js').Rules} */
export const dune = { game: GAME, title: 'Dune', seatName, newGameForm };
