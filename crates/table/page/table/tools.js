// The buttons of the bar on top of a game, and the menu behind the last.

import { el, fill, modal } from '../dom.js';
import { spectatorLink } from '../lobby/links.js';
import { causeOf } from '../words.js';
import { hotkey, keysDialog } from './keys.js';
import { holdButton, passesDialog } from './passes.js';
import { openPopup } from './popup.js';
import { undoButton } from './undo.js';

/** @import { Catalogue, State } from '../types.js' */
/** @import { Game } from './game.js' */
/** @import { KeyList } from './keys.js' */
/** @import { Post } from './screen.js' */

/** @type {KeyList} */
const KEYS = [
  ['1 to 9', 'Take the option with that number'],
  ['P', 'Pass, continue or end the turn'],
  ['U', 'Undo'],
  ['!', 'Ask for a hint, in a game against bots'],
  ['O', 'Hold priority, or stop holding it'],
  ['Q', 'Go to the question; Down then goes to its options'],
  ['T', 'Go to the chat; Escape leaves it'],
];

/**
 * @param {State} state
 * @param {Post} post
 */
function concedeDialog({ seat, players }, post) {
  const others = Object.keys(players).filter((other) => other !== seat);
  const goesOn = others.length > 1 && others.some((other) => !players[other].bot);
  const outcome = goesOn ? 'A bot takes your seat, and the others play on.' : 'The game ends, and you lose it.';
  function concede() {
    dialog.close();
    post('concede');
  }
  const dialog = modal(
    'Concede the game?',
    el('p', {}, `${outcome} This cannot be taken back.`),
    el(
      'div',
      { class: 'row' },
      el('button', { class: 'danger', onclick: concede }, 'Concede'),
      el('button', { autofocus: true, onclick: () => dialog.close() }, 'Play on'),
    ),
  );
}

/**
 * @param {string} id
 * @param {string} token
 */
async function spectatorDialog(id, token) {
  const place = el('div', { class: 'row' }, 'Making a link…');
  const outcome = el('p', { role: 'status' });
  modal(
    'Invite a spectator',
    el('p', {}, 'Anyone with this link can watch. They see only what every player knows.'),
    place,
    outcome,
  );
  try {
    const link = el('input', {
      class: 'link-field',
      readonly: true,
      'aria-label': 'Link',
      value: await spectatorLink(id, token),
    });
    const copy = async () => {
      link.select();
      // There is no clipboard without https, except on localhost.
      const copied = await navigator.clipboard?.writeText(link.value).then(
        () => true,
        () => false,
      );
      fill(outcome, copied ? 'Copied.' : 'The link is selected: copy it from there.');
    };
    fill(place, link, el('button', { class: 'primary', onclick: copy }, 'Copy'));
    link.select();
  } catch (error) {
    fill(place);
    fill(outcome, causeOf(error));
  }
}

/**
 * @param {State} state
 * @param {{root: HTMLElement, token: string, game: Game, catalogue: Catalogue, post: Post}} table
 */
export function toolButtons(state, { root, token, game, catalogue, post }) {
  const playing = state.status === 'playing' && !!state.seat && !state.players[state.seat].bot;
  const showKeys = () => keysDialog(root, [...game.moveKeys, ...KEYS, ...game.boardKeys]);

  /** @param {MouseEvent} event */
  function openMenu({ currentTarget }) {
    const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      el('button', { class: 'option', onclick: () => [popup.close(), act()] }, label);
    const popup = openPopup(/** @type {HTMLElement} */ (currentTarget), 'Menu', () =>
      el(
        'div',
        { class: 'menu', role: 'toolbar', 'aria-label': 'Menu' },
        playing && item('Standing passes', () => passesDialog(state, catalogue, post)),
        state.seat && item('Invite a spectator', () => spectatorDialog(state.id, token)),
        item('Keys', showKeys),
        playing && item('Concede', () => concedeDialog(state, post)),
      ),
    );
  }

  return [
    playing && undoButton(state, game, post),
    playing && holdButton(state, post),
    el('button', { 'data-key': 'menu', 'aria-haspopup': 'dialog', onclick: openMenu }, 'Menu'),
    el('button', { 'data-key': 'keys', hidden: true, onclick: showKeys, ...hotkey('?') }),
  ];
}
