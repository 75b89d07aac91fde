// The decision bar: the question, and a control for every option.

import { el } from '../dom.js';
import { capitalised } from '../words.js';
import { entryOf } from './focus.js';
import { hotkey, keyHint } from './keys.js';

/** @import { Child } from '../dom.js' */
/** @import { Decision } from '../types.js' */
/** @import { Choice, Host, Question } from './game.js' */

/** More options than this get a filter, or a number field. */
const LONG = 12;
/** Labels no longer than this share rows. */
const BRIEF = 19;

/**
 * @param {string} label
 * @param {string} [note]
 */
export function optionWords(label, note) {
  return el('span', { class: 'option-label' }, label, note && el('small', {}, ` ${note}`));
}

/**
 * @param {Host} host
 * @param {Pick<Choice, 'index' | 'label' | 'note' | 'cost' | 'props'>} choice
 * @param {{key?: string, primary?: boolean, hidden?: boolean}} [look]
 */
export function optionButton(host, { index, label, note, cost, props }, { key, primary, hidden } = {}) {
  return el(
    'button',
    {
      class: ['option', primary && 'primary'],
      'data-key': `${label} ${note}`,
      'data-option': index,
      hidden,
      onclick: (event) => host.choose(event, { option: index }),
      ...hotkey(key),
      ...props,
    },
    key !== label && keyHint(key),
    optionWords(label, note),
    cost,
  );
}

/**
 * @param {Host} host
 * @param {Decision} decision
 */
function shortcutButtons(host, { shortcuts }) {
  return shortcuts.map(({ label, steps }, index) => {
    const [, words = label, price] = /^(.*?) \((.*)\)$/.exec(label) ?? [];
    const key = index === 0 ? 'B' : undefined;
    return el(
      'button',
      {
        class: ['option', index === 0 && 'primary'],
        'data-key': `shortcut ${index}`,
        'data-shortcut': index,
        title: steps.join('\n'),
        onclick: (event) => host.choose(event, { shortcut: index }),
        ...hotkey(key),
      },
      keyHint(key),
      optionWords(words, price && capitalised(price)),
    );
  });
}

/**
 * The heading of the dock, where the focus rests between moves.
 * @param {Child} text
 */
export function prompt(text) {
  /** @param {KeyboardEvent} event */
  function intoOptions(event) {
    const group = document.querySelector('.dock .options');
    if (!group || !['ArrowDown', 'ArrowRight'].includes(event.key)) return;
    event.preventDefault();
    entryOf(group)?.focus();
  }
  const props = { id: 'prompt', class: 'prompt', tabindex: -1, 'data-key': 'prompt', 'data-hotkey': 'Q' };
  return el('p', { ...props, onkeydown: intoOptions }, text);
}

/** @param {Host} host */
export function createDecisionBar(host) {
  let typed = { decision: -1, text: '' };

  /**
   * @param {Decision} decision
   * @param {Record<string, unknown>} props
   */
  function field(decision, props) {
    return el('input', {
      ...props,
      'data-key': `field ${decision.id}`,
      autocomplete: 'off',
      oninput({ target }) {
        typed = { decision: decision.id, text: /** @type {HTMLInputElement} */ (target).value.trim() };
        host.redraw();
      },
      onkeydown(event) {
        const matches = /** @type {NodeListOf<HTMLElement>} */ (
          document.querySelectorAll('.dock .listed > .option:not([hidden])')
        );
        if (event.key !== 'Enter' || event.repeat) return;
        event.preventDefault();
        if (matches.length === 1) matches[0].click();
        else matches[0]?.focus();
      },
    });
  }

  /**
   * @param {Decision} decision
   * @param {Choice[]} choices
   * @param {boolean} keyed Whether the number keys are free for them.
   * @returns {{narrower: Child, buttons: Child}}
   */
  function listed(decision, choices, keyed) {
    const numbers = choices.flatMap((choice) => choice.number ?? []);
    const numeric = numbers.length === choices.length;
    if (choices.length <= LONG) {
      // A key that differed from the number on its button would mislead.
      const keys = choices.map((choice, at) => (numeric ? (choice.number ?? -1) : at + 1));
      const key = (/** @type {number} */ at) =>
        keyed && keys[at] >= 0 && keys[at] <= 9 ? String(keys[at]) : undefined;
      return { narrower: null, buttons: choices.map((choice, at) => optionButton(host, choice, { key: key(at) })) };
    }
    const text = typed.decision === decision.id ? typed.text : '';
    const matches = (/** @type {Choice} */ choice) =>
      !text || (numeric ? choice.number === Number(text) : folded(choice.label).includes(folded(text)));
    const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
    const words = numeric ? `A number from ${min} to ${max}` : `Filter ${choices.length} options`;
    return {
      narrower: field(decision, {
        'aria-label': words,
        placeholder: words,
        ...(numeric ? { type: 'number', min, max } : { type: 'search' }),
      }),
      buttons: [
        ...choices.map((choice) => optionButton(host, choice, { hidden: !matches(choice) })),
        !choices.some(matches) && el('p', { class: 'muted' }, 'No option matches.'),
      ],
    };
  }

  /**
   * @param {string} name
   * @param {Choice[]} choices
   */
  function foldedAway(name, choices) {
    const summary = el('summary', {}, `${name} (${choices.length})`);
    return (
      choices.length > 0 &&
      el(
        'details',
        { 'data-key': name },
        summary,
        choices.map((it) => optionButton(host, it)),
      )
    );
  }

  /**
   * @param {Question} question
   * @param {Decision | null} decision
   * @returns {Child[]}
   */
  return function draw({ text, detail, rule, choices, picker, controls }, decision) {
    const head = prompt([text, rule && el('span', { class: 'rule' }, ` rule ${rule}`)]);
    if (!decision) return [head, detail];
    const placed = (/** @type {Choice['place']} */ place) => choices.filter((choice) => choice.place === place);
    const { narrower, buttons } = listed(decision, placed('main'), !picker);
    const primary = decision.shortcuts.length === 0 && placed('main').length === 0 && !picker;
    const foldOf = (/** @type {Choice} */ { fold }) => fold ?? 'Options on cards';
    const folds = [...new Set(placed('more').map(foldOf))].map((name) =>
      foldedAway(
        name,
        placed('more').filter((choice) => foldOf(choice) === name),
      ),
    );
    return [
      head,
      detail,
      narrower,
      el(
        'div',
        { class: 'options', role: 'toolbar', 'aria-label': 'Options', 'data-key': 'options' },
        picker && el('div', { class: 'picker', 'data-key': 'picker' }, picker),
        el(
          'div',
          { class: 'options-scroll', 'data-key': 'scroll' },
          shortcutButtons(host, decision),
          el(
            'div',
            { class: ['listed', placed('main').every(({ label, note }) => !note && label.length <= BRIEF) && 'brief'] },
            buttons,
          ),
          folds,
          foldedAway('Options with no effect now', placed('idle')),
        ),
        controls,
        placed('pass').map((choice) => optionButton(host, choice, { key: 'P', primary })),
      ),
    ];
  };
}

/**
 * Without case or accents, so that "bran" finds "Brân".
 * @param {string} text
 */
function folded(text) {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}
