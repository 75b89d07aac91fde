// Shortcut keys. An element with `data-hotkey` is pressed by that key if it is a button, and otherwise gets the focus.

import { el, modal } from '../dom.js';
import { loadSetting, saveSetting } from '../storage.js';
import { entryOf } from './focus.js';

/** @typedef {[key: string, does: string][]} KeyList */

/** @type {KeyList} */
const EVERYWHERE = [
  ['L', 'Go to the log; Left and Right then move between its card names'],
  ['I', 'Have a screen reader say the main figures'],
  ['?', 'Show this list'],
];

export function keysAreOn() {
  return loadSetting('keys') !== 'off';
}

/** @param {KeyboardEvent} event */
export function isTyping({ target }) {
  return target instanceof Element && target.matches('textarea, select, input:not([type="range"], [type="checkbox"])');
}

/**
 * The attributes that give a button a key.
 * @param {string | undefined} key
 */
export function hotkey(key) {
  return { 'data-hotkey': key, 'aria-keyshortcuts': keysAreOn() ? key : undefined };
}

/** @param {string | undefined} key */
export function keyHint(key) {
  return key && el('kbd', { class: 'key-hint', 'aria-hidden': true }, key);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function enableKeys(root, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // A held Enter would press whichever button had the focus next.
    if (event.repeat && event.key === 'Enter') return event.preventDefault();
    if (event.repeat || event.altKey || event.ctrlKey || event.metaKey || event.key.length !== 1) return;
    if (!keysAreOn() || isTyping(event) || document.querySelector('dialog[open], .popup')) return;
    const target = root.querySelector(`[data-hotkey="${CSS.escape(event.key.toUpperCase())}"]`);
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    if (target instanceof HTMLButtonElement) target.click();
    else (target.role === 'toolbar' ? entryOf(target) : target)?.focus();
  }
  root.classList.toggle('keys-off', !keysAreOn());
  document.addEventListener('keydown', onKey, { signal });
}

/**
 * @param {HTMLElement} root
 * @param {KeyList} keys
 */
export function keysDialog(root, keys) {
  const box = el('input', { type: 'checkbox', checked: keysAreOn(), onchange: toggle });
  function toggle() {
    saveSetting('keys', box.checked ? null : 'off');
    root.classList.toggle('keys-off', !box.checked);
  }
  modal(
    'Keys',
    el(
      'p',
      {},
      'Tab moves between the parts of the table, the arrow keys move within one, and Enter opens or chooses.',
    ),
    el('label', { class: 'check' }, box, 'Use the shortcut keys below'),
    el(
      'dl',
      { class: 'key-list' },
      [...keys, ...EVERYWHERE].map(([key, does]) => [el('dt', {}, el('kbd', {}, key)), el('dd', {}, does)]),
    ),
  );
}
