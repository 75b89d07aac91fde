// Chooses a seat's deck from the player's own and the built-in ones.

import { el, fill } from '../dom.js';
import { loadDecks, loadSetting, saveSetting } from '../storage.js';
import { field } from './widgets.js';

/** @import { Catalogue } from '../types.js' */
/** @import { DeckRules } from './games.js' */
/** @import { Setting } from './settings.js' */

/**
 * @param {DeckRules} rules
 * @param {Catalogue} catalogue
 * @param {string} seat
 * @param {'own' | 'bot'} whose
 * @returns {Setting<string>} Its value is a built-in name or the text of a list.
 */
export function deckPicker(rules, catalogue, seat, whose) {
  const setting = `deck/${rules.game}/${seat}/${whose}`;
  const usual = rules.seats[seat].deck;
  const builtIn = rules.builtInDecks(catalogue, seat).map((deck) => ({ ...deck, key: deck.list, legal: true }));
  let decks = builtIn;

  /** @type {HTMLSelectElement} */
  const control = el('select', { onchange: () => choose(control.value) });
  const cover = el('div', { class: 'deck-cover' });
  const warning = el('p', { class: 'caution note-line', role: 'status' });
  const chosen = () => decks.find((deck) => deck.key === control.value) ?? decks[0];

  /** @param {string} key */
  function choose(key) {
    saveSetting(setting, key);
    show();
  }

  function show() {
    const own = loadDecks(rules.game).filter((deck) => deck.side === seat);
    decks = [...builtIn, ...own];
    const group = (/** @type {string} */ label, /** @type {typeof decks} */ members) =>
      members.length > 0 &&
      el(
        'optgroup',
        { label },
        members.map((deck) => el('option', { value: deck.key }, deck.name)),
      );
    fill(control, group('Your decks', own), group('Built in', builtIn));
    control.value = decks.find((deck) => deck.key === loadSetting(setting))?.key ?? usual;
    fill(cover, rules.deckCover(chosen(), catalogue));
    warning.textContent = chosen().legal ? '' : 'This deck is not legal, but you can play it.';
  }

  show();
  const paste = el(
    'button',
    {
      type: 'button',
      class: 'quiet text-link',
      'aria-label': whose === 'bot' ? 'Paste a list for the bot' : null,
      onclick: () => rules.pasteDeck(seat, (deck) => choose(deck.key)),
    },
    'Paste a list',
  );
  const controls = el(
    'div',
    { class: 'deck-controls' },
    field(whose === 'own' ? 'Your deck' : 'Bot’s deck', control),
    paste,
    warning,
  );
  return { element: el('div', { class: 'deck-picker' }, cover, controls), value: () => chosen().list };
}
