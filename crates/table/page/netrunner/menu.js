// What a card, a server or a basic action can do now, and what it cannot and why.

import { el } from '../dom.js';
import { optionButton } from '../table/decision.js';
import { closingOnChoice } from '../table/game.js';
import { openPopup } from '../table/popup.js';
import { capitalised, causeOf } from '../words.js';
import { cardFace, zoomCard } from './card.js';
import { targetsOf } from './targets.js';
import { entryOf } from './tile.js';
import { price, words, wordsOnCard } from './wording.js';

/** @import { Refusal } from '../types.js' */
/** @import { Context, Subject } from './targets.js' */

/**
 * @param {HTMLElement} anchor
 * @param {Subject} subject
 * @param {() => Context} current
 */
export function openMenu(anchor, subject, current) {
  const { card, pile, targets, title, where } = subject;
  /** @type {Refusal[]} */
  let refusals = [];
  let fault = '';

  /** @param {Parameters<typeof words>[0]} option */
  const wordsHere = (option) => (card?.title ? wordsOnCard(option, title) : words(option));

  function content() {
    const context = current();
    const entry = card && entryOf(context, card);
    const offers = context.offers(targets).sort((a, b) => Number(!!a.quote.idle) - Number(!!b.quote.idle));
    const host = closingOnChoice(context.host, () => popup.close());
    const buttons = offers.map((offer, at) => {
      const { label, note } = wordsHere(offer);
      const choice = {
        index: offer.index,
        label,
        note: offer.quote.idle ? 'It would have no effect now.' : note,
        cost: price(offer),
      };
      return optionButton(host, choice, { primary: at === 0 && !offer.quote.idle });
    });
    const link = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      el('button', { class: 'option quiet', 'data-key': label, onclick: () => [popup.close(), act()] }, label);
    const barred = refusals.map(({ label, meaning, reason, rule }) =>
      el(
        'li',
        {},
        el('b', {}, wordsHere({ label, meaning }).label),
        ` ${capitalised(reason)}. `,
        el('span', { class: 'rule' }, `rule ${rule}`),
      ),
    );
    return el(
      'div',
      { class: ['card-menu', buttons.length + barred.length === 0 && 'bare'] },
      entry && cardFace(entry, { present: card }),
      el(
        'div',
        { class: 'card-menu-side' },
        el(
          'div',
          { class: 'menu', role: 'toolbar', 'aria-label': 'Options' },
          buttons,
          pile && link('Look through it', () => context.browse(pile.side, pile.name)),
          entry && link('Zoom', () => zoomCard(entry, card)),
        ),
        el('p', { class: 'card-menu-where' }, !entry && el('b', {}, `${title} `), where && capitalised(where)),
        el(
          'div',
          { class: 'refusals', 'aria-live': 'polite' },
          barred.length > 0 && [el('p', { class: 'caption' }, 'Not now'), el('ul', {}, barred)],
          fault,
        ),
      ),
    );
  }

  async function ask() {
    try {
      const all = await current().host.why();
      // A pile's menu would otherwise list every card in it.
      refusals = all.filter(({ meaning }) => targets.includes(targetsOf(meaning)[0]));
      fault = '';
    } catch (error) {
      fault = causeOf(error);
    }
    popup.refresh();
  }

  const popup = openPopup(anchor, title, content);
  ask();
  return {
    close: popup.close,
    refresh() {
      popup.refresh();
      if (popup.isOpen()) ask();
    },
  };
}
