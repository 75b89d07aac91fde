// The choices about a game that do not depend on which game it is. Each control remembers its value.

import { el } from '../dom.js';
import { loadSetting, saveSetting } from '../storage.js';
import { capitalised, counted } from '../words.js';
import { field, select } from './widgets.js';

/** @import { Catalogue } from '../types.js' */

const LONGEST_NAME = 40;
const TIMERS = [60, 120, 300, 600, 3600, 86_400];

/**
 * @template Value
 * @typedef {{element: HTMLElement, value: () => Value}} Setting
 */

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % 3600 === 0) return counted(seconds / 3600, 'hour');
  return seconds % 60 === 0 ? counted(seconds / 60, 'minute') : counted(seconds, 'second');
}

/**
 * @param {string} key
 * @param {string} label
 * @param {[value: string, label: string][]} options
 * @param {string} [usual]
 * @returns {Setting<string>}
 */
function remembered(key, label, options, usual = '') {
  const chosen = options.find(([value]) => value === loadSetting(key))?.[0] ?? usual;
  const control = select(options, chosen, (value) => saveSetting(key, value));
  return { element: field(label, control), value: () => control.value };
}

/** @returns {Setting<string | undefined>} */
export function nameSetting() {
  /** @type {HTMLInputElement} */
  const input = el('input', {
    value: loadSetting('name'),
    maxlength: LONGEST_NAME,
    autocomplete: 'nickname',
    placeholder: 'Optional',
    oninput: () => saveSetting('name', input.value),
  });
  return { element: field('Your name', input), value: () => input.value.trim() || undefined };
}

/** @param {Catalogue} catalogue */
export function botSetting({ bots, levels }) {
  const offered = levels.length > 0 ? levels : bots.map((bot) => ({ bot, label: capitalised(bot) }));
  return remembered(
    'bot',
    'Bot',
    offered.map(({ bot, label }) => [bot, label]),
    offered[0].bot,
  );
}

/** @returns {Setting<number>} */
export function paceSetting() {
  const { element, value } = remembered(
    'pace',
    'Bot speed',
    [
      ['1200', 'Slow'],
      ['500', 'Normal'],
      ['200', 'Fast'],
      ['0', 'Instant'],
    ],
    '500',
  );
  return { element, value: () => Number(value()) };
}

/** @returns {Setting<number | undefined>} */
export function timerSetting() {
  /** @type {[string, string][]} */
  const options = TIMERS.map((seconds) => [String(seconds), `${duration(seconds)} a turn`]);
  const { element, value } = remembered('timer', 'Turn timer', [['', 'None'], ...options]);
  return { element, value: () => Number(value()) || undefined };
}
