// Form controls that the lobby and deck editors share.

import { el, freshId, modal } from '../dom.js';
import { sentence } from '../words.js';

/** @import { Child } from '../dom.js' */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id ||= freshId();
  return el('div', { class: 'field' }, el('label', { for: control.id }, label), control);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string | null} chosen The first option stands in if there is no such value.
 * @param {(value: string) => void} [onChange]
 */
export function select(options, chosen, onChange) {
  /** @type {HTMLSelectElement} */
  const control = el(
    'select',
    { onchange: () => onChange?.(control.value) },
    options.map(([value, label]) => el('option', { value, selected: value === chosen }, label)),
  );
  return control;
}

/**
 * Radio buttons drawn as a row of tiles.
 * @param {string} legend
 * @param {{value: string, label: string, note?: string, mark?: Child, tint?: string}[]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function tiles(legend, options, chosen, onChange) {
  const name = freshId();
  const tile = (/** @type {typeof options[0]} */ { value, label, note, mark, tint }) =>
    el(
      'label',
      { class: 'pick', 'data-pick': value, vars: tint ? { tint } : {} },
      el('input', { type: 'radio', name, value, checked: value === chosen, onchange: () => onChange(value) }),
      el('b', {}, mark, label),
      note && el('span', {}, ` ${note}`),
    );
  return el(
    'fieldset',
    {},
    el('legend', { class: 'pick-legend' }, legend),
    el('div', { class: ['picks', options.length > 3 && 'many'] }, options.map(tile)),
  );
}

/** A place for an error, which takes no room while it is empty. */
export const errorLine = () => el('p', { class: 'error note-line', role: 'alert' });

/**
 * A listener that does its work once at a time, and reports a failure. The button stays enabled and so keeps the focus.
 * @param {HTMLElement} errors
 * @param {() => unknown} work
 * @returns {(event: Event) => Promise<void>}
 */
export function attempt(errors, work) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    const button = event instanceof SubmitEvent ? event.submitter : /** @type {HTMLElement} */ (event.currentTarget);
    busy = true;
    errors.textContent = '';
    button?.setAttribute('aria-disabled', 'true');
    try {
      await work();
    } catch (error) {
      errors.textContent = sentence(error);
    } finally {
      busy = false;
      button?.removeAttribute('aria-disabled');
    }
  };
}

/**
 * Text that is shown whole, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const props = { readonly: true, spellcheck: 'false', onfocus: () => source.select() };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const source = text.includes('\n')
    ? el('textarea', { ...props, rows: 14 }, text)
    : el('input', { ...props, value: text });
  const status = el('p', { class: 'muted note-line', role: 'status' });
  const button = el(
    'button',
    { type: 'button', class: 'primary', 'aria-label': `Copy ${label.toLowerCase()}`, onclick: copy },
    'Copy',
  );

  async function copy() {
    status.textContent = '';
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // There is no clipboard on plain http beyond localhost.
      source.focus();
      if (!document.execCommand('copy'))
        return void (status.textContent = 'It is selected: copy it with your browser.');
      button.focus();
    }
    status.textContent = 'Copied.';
  }

  return el('div', { class: 'copy-field' }, field(label, source), button, status);
}

/**
 * Asks before doing what cannot be taken back.
 * @param {string} title
 * @param {Child} explanation
 * @param {string} verb
 * @param {() => unknown} work
 * @param {() => void} [after] Called once the work is done and the dialog has given the focus back.
 */
export function confirmFirst(title, explanation, verb, work, after) {
  const errors = errorLine();
  const onclick = attempt(errors, async () => {
    await work();
    dialog.close();
    after?.();
  });
  const dialog = modal(
    title,
    el('p', {}, explanation),
    errors,
    el(
      'div',
      { class: 'row' },
      el('button', { type: 'button', class: 'danger', onclick }, verb),
      el('button', { type: 'button', autofocus: true, onclick: () => dialog.close() }, 'Keep it'),
    ),
  );
}
