// Quick ways through a long list of options that differ in a number.

import { el } from '../dom.js';
import { optionButton } from '../table/decision.js';
import { hotkey } from '../table/keys.js';

/** @import { Child } from '../dom.js' */
/** @import { Context, Offer } from './offers.js' */

/** The highest number that has a key of its own. */
const LAST_DIGIT = 9;

/**
 * A button for each number, and a field to type one in if some have two digits.
 * @param {Context} context
 * @param {string} caption
 * @param {Offer[]} offers
 * @param {(offer: Offer) => number} numberOf
 */
export function numberPad({ host, scene }, caption, offers, numberOf) {
  const numbers = offers.map(numberOf);
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
  const keys = offers.map((offer, at) =>
    el(
      'button',
      {
        'data-key': numbers[at],
        'data-option': offer.index,
        title: offer.label,
        onclick: (event) => host.choose(event, { option: offer.index }),
        ...hotkey(max <= LAST_DIGIT ? String(numbers[at]) : undefined),
      },
      el('span', { class: 'sr-only' }, offer.label),
      el('b', { 'aria-hidden': true }, numbers[at]),
      offer.price > 0 &&
        offer.label.endsWith('spice)') &&
        el('small', { class: 'pad-price', 'aria-hidden': true }, offer.price),
    ),
  );

  /** @param {KeyboardEvent} event */
  function sendTyped(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    if (event.key !== 'Enter' || event.repeat) return;
    event.preventDefault();
    const key = input.closest('.pad')?.querySelector(`button[data-key="${input.valueAsNumber}"]`);
    if (key instanceof HTMLElement) key.click();
    else input.select();
  }

  const field = el('input', {
    type: 'number',
    min,
    max,
    placeholder: `${min}–${max}`,
    'aria-label': `A number from ${min} to ${max}`,
    'data-key': `field ${scene.decision?.id}`,
    'data-hotkey': 'N',
    onkeydown: sendTyped,
  });
  return el(
    'div',
    { class: 'pad', 'data-key': 'pad' },
    el('div', { class: 'pad-head' }, el('span', { class: 'caption' }, caption), max > LAST_DIGIT && field),
    el('div', { class: 'pad-keys', 'data-key': `keys ${scene.decision?.id}` }, keys),
  );
}

/**
 * @param {Context} context
 * @param {Offer[]} offers
 * @param {(offer: Offer) => string} labelOf
 */
export function buttonGrid({ host }, offers, labelOf) {
  const buttons = offers.map((offer) => optionButton(host, { index: offer.index, label: labelOf(offer) }));
  return el('div', { class: 'button-grid' }, buttons);
}

/**
 * Sorts options under tabs, and draws those of the chosen tab.
 * @param {Context} context
 * @param {string} caption
 * @param {Offer[]} offers
 * @param {(offer: Offer) => string} tabOf
 * @param {(offers: Offer[]) => Child} draw
 */
export function tabbed({ draft = 0, setDraft }, caption, offers, tabOf, draw) {
  const tabs = [...new Set(offers.map(tabOf))];
  const buttons = tabs.map((tab, at) =>
    el('button', { 'aria-pressed': at === draft, onclick: () => setDraft(at) }, tab),
  );
  return el(
    'div',
    { class: 'picker' },
    el(
      'div',
      { class: 'pad-tabs', role: 'group', 'aria-label': caption },
      el('span', { class: 'caption' }, caption),
      buttons,
    ),
    draw(offers.filter((offer) => tabOf(offer) === tabs[draft])),
  );
}
