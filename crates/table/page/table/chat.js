// The line for writing to everyone at the table.

import { el } from '../dom.js';

/** @param {(text: string) => Promise<boolean>} say Resolves to whether the line was taken. */
export function chatForm(say) {
  const input = el('input', {
    type: 'text',
    'aria-label': 'Chat',
    placeholder: 'Say something',
    maxlength: 500,
    autocomplete: 'off',
    'data-hotkey': 'T',
    onkeydown: (event) => event.key === 'Escape' && document.getElementById('prompt')?.focus(),
  });

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = '';
    if (!(await say(text)) && !input.value) input.value = text;
  }

  return el('form', { class: 'chat', onsubmit: submit }, input, el('button', { type: 'submit' }, 'Send'));
}
