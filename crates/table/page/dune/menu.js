// What a place, a card, a leader or a faction is, and what can be done with it now.

import { el } from '../dom.js';
import { optionButton } from '../table/decision.js';
import { closingOnChoice } from '../table/game.js';
import { openPopup } from '../table/popup.js';
import { offersFor } from './offers.js';

/** @import { Context, Subject } from './offers.js' */

/**
 * @param {HTMLElement} anchor
 * @param {Subject} subject
 * @param {() => Context} current
 */
export function openMenu(anchor, { title, targets, describe }, current) {
  function content() {
    const context = current();
    const host = closingOnChoice(context.host, () => popup.close());
    const buttons = offersFor(context, targets).map((offer, _, all) =>
      optionButton(host, offer, { primary: all.length === 1 && !offer.aside }),
    );
    return el(
      'div',
      { class: 'dune-menu' },
      el('h3', {}, title),
      describe(context),
      buttons.length > 0 && el('div', { class: 'menu', role: 'toolbar', 'aria-label': 'Options' }, buttons),
    );
  }

  const popup = openPopup(anchor, title, content);
  return popup;
}
