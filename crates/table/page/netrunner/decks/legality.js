// A deck's totals and problems, as the server judges them after each change.

import { el, patch } from '../../dom.js';
import { sentence } from '../../words.js';
import { checkDeck, listOf, sizeOf } from './deck.js';

/** @import { DeckCheck } from '../../types.js' */
/** @import { Draft } from './deck.js' */

/** A burst of clicks makes one request. */
const SETTLE_MS = 120;

/**
 * @param {string} name
 * @param {number | null | undefined} value
 * @param {string} bound
 * @param {boolean} wrong
 */
function total(name, value, bound, wrong) {
  return el(
    'div',
    {},
    el('dt', {}, name),
    el('dd', {}, el('b', { class: wrong ? 'caution' : '' }, value ?? 0), ` ${bound}`),
  );
}

/**
 * @param {Draft} draft
 * @param {DeckCheck | undefined} check
 */
function totals({ identity, copies }, check) {
  const size = sizeOf(copies);
  const { minimum_deck: minimum = 0, influence_limit: limit } = identity;
  // Rule 1.4.6.
  const least = Math.floor(Math.max(size, minimum) / 5) * 2 + 2;
  const points = check?.agenda_points ?? 0;
  return [
    total('Cards', size, `of ${minimum}+`, size < minimum),
    total(
      'Influence',
      check?.influence,
      limit == null ? '' : `of ${limit}`,
      (check?.influence ?? 0) > (limit ?? Infinity),
    ),
    identity.side === 'corp' &&
      total('Agenda points', points, `of ${least}–${least + 1}`, points < least || points > least + 1),
  ];
}

/** @returns {{figures: HTMLElement, verdict: HTMLElement, judge: (draft: Draft, format: string) => void, stop: () => void}} */
export function legalityPanel() {
  const figures = el('dl', { class: 'deck-totals' });
  const verdict = el('div', { class: 'deck-verdict', role: 'status' });
  /** @type {DeckCheck | undefined} */
  let last;
  let timer = 0;

  /**
   * @param {Draft} draft
   * @param {string} format
   * @returns {Promise<{check?: DeckCheck, problems: string[], heading?: string}>}
   */
  async function ask(draft, format) {
    if (sizeOf(draft.copies) === 0) return { problems: ['the deck has no cards'], heading: 'Not legal' };
    try {
      const check = await checkDeck(listOf(draft), { format: format || undefined });
      return { check, problems: check.problems };
    } catch (error) {
      return { check: last, problems: [sentence(error)], heading: 'This deck could not be checked' };
    }
  }

  /** @type {(draft: Draft, format: string) => void} */
  function judge(draft, format) {
    clearTimeout(timer);
    patch(figures, totals(draft, last));
    verdict.setAttribute('aria-busy', 'true');
    const mine = (timer = setTimeout(async () => {
      const { check, problems, heading = 'Not legal, but you can play it' } = await ask(draft, format);
      if (timer !== mine) return;
      last = check;
      patch(figures, totals(draft, check));
      patch(
        verdict,
        problems.length === 0
          ? el('b', { class: 'approval' }, 'Legal')
          : [
              el('b', { class: 'caution' }, heading),
              el(
                'ul',
                {},
                problems.map((it) => el('li', {}, sentence(it))),
              ),
            ],
      );
      verdict.setAttribute('aria-busy', 'false');
    }, SETTLE_MS));
  }

  return { figures, verdict, judge, stop: () => clearTimeout(timer) };
}
