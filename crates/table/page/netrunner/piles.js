// Hands, decks and the other piles.

import { el, modal, patch } from '../dom.js';
import { setTabStops } from '../table/focus.js';
import { counted } from '../words.js';
import { icon } from './icons.js';
import { control } from './targets.js';
import { cardBack, entryOf, tile } from './tile.js';
import { ZONES, nameOf } from './view.js';

/** @import { Context } from './targets.js' */
/** @import { PileName, Side } from './view.js' */

/**
 * @param {Context} context
 * @param {Side} side
 * @param {PileName} name
 */
function knownTiles(context, side, name) {
  const zone = nameOf(ZONES[side][name]);
  return context.view[side][name].known.map((card) => {
    const where = card.depth === undefined ? `in ${zone}` : `number ${card.depth + 1} from the top of ${zone}`;
    return tile(context, card, {
      side,
      pile: name,
      where: name === 'set_aside' || name === 'removed' ? zone.toLowerCase() : where,
    });
  });
}

/**
 * A deck, a discard pile or HQ, as one card with its count. The Corp's also stand for their servers.
 * @param {Context} context
 * @param {Side} side
 * @param {'hand' | 'deck' | 'discard'} name
 */
export function pileTile(context, side, name) {
  const { count, known } = context.view[side][name];
  const zone = ZONES[side][name];
  const draws = name === 'deck' && context.scene.seat === side;
  const server = side === 'corp' && name !== 'discard';
  const targets = [server && `server ${zone}`, name !== 'hand' && `zone ${zone}`, draws && 'draw'].flatMap(
    (it) => it || [],
  );
  const faceup = known.filter((card) => card.faceup).length;
  const note =
    name === 'discard'
      ? count > faceup && `${count - faceup} facedown`
      : name === 'deck' && known.length > 0 && `${known.length} known`;
  const pile = name === 'discard' || known.length > 0 ? { side, name } : undefined;
  const description = [nameOf(zone), counted(count, 'card'), note].filter(Boolean).join(', ');
  return control(
    context,
    { title: nameOf(zone), targets, where: counted(count, 'card'), pile },
    {
      class: ['tile', 'pile', `pile-${name}`, count === 0 && 'empty'],
      'data-key': zone,
      'data-faction': entryOf(context, context.view[side].identity)?.faction,
      description,
    },
    name === 'deck' && count > 0 ? cardBack(side) : el('span', { class: 'back open' }),
    el(
      'span',
      { class: 'pile-words' },
      side === 'runner' ? el('span', {}, nameOf(zone)) : icon({ hand: 'hand', deck: 'draw', discard: 'trash' }[name]),
      el('b', {}, count),
      note && el('small', {}, note),
    ),
  );
}

/**
 * A player's hand, with the cards that they are playing or have set aside, and the Runner's stack and heap.
 * @param {Context} context
 * @param {Side} side
 * @param {boolean} near
 */
export function handRow(context, side, near) {
  const player = context.view[side];
  const name = side === 'corp' ? "Corp's hand" : "Runner's grip";
  const shape = near ? undefined : 'chip';

  /** @param {'hand' | 'set_aside'} pile */
  function cards(pile) {
    const { count, known } = player[pile];
    const zone = ZONES[side][pile];
    const where = pile === 'hand' ? `in ${nameOf(zone)}` : 'set aside';
    const hidden = count - known.length;
    const subject = { title: counted(hidden, 'unknown card'), targets: [`unseen ${zone}`], where };
    return [
      ...known.map((card) => tile(context, card, { side, pile, where, shape })),
      hidden > 0 &&
        control(
          context,
          subject,
          { class: 'tile backs', 'data-key': `unseen ${zone}`, description: `${subject.title} ${where}` },
          Array.from({ length: Math.min(hidden, 12) }, () => cardBack(side)),
        ),
    ];
  }

  const aside = (/** @type {string} */ label, /** @type {import('../dom.js').Child} */ tiles) =>
    el('div', { class: 'aside', 'data-key': label }, el('span', { class: 'caption' }, label), tiles);
  const over = player.hand.count > player.max_hand;
  return el(
    'section',
    { class: ['hand', near ? 'near' : 'far'], 'data-key': `hand ${side}`, 'aria-label': name },
    el(
      'h2',
      { class: 'caption' },
      el('span', { class: 'sr-only' }, `${name}: `),
      el('span', { 'aria-hidden': true }, nameOf(ZONES[side].hand), ' '),
      el('b', { class: over && 'error' }, player.hand.count),
      ` of ${player.max_hand}`,
    ),
    el(
      'div',
      {
        class: 'hand-row',
        role: 'toolbar',
        'aria-label': name,
        'data-hotkey': near ? 'H' : undefined,
        'data-opens': near ? 'above' : 'below',
      },
      el('div', { class: 'hand-cards' }, cards('hand')),
      player.in_play.length > 0 &&
        aside(
          'In play',
          player.in_play.map((card) => tile(context, card, { side, shape, where: 'in the play area' })),
        ),
      player.set_aside.count > 0 && aside('Set aside', cards('set_aside')),
      side === 'runner' &&
        el(
          'div',
          { class: 'hand-piles', 'data-key': 'piles' },
          pileTile(context, side, 'deck'),
          pileTile(context, side, 'discard'),
        ),
    ),
  );
}

/**
 * Opens a pile to be looked through.
 * @param {() => Context} current
 * @param {Side} side
 * @param {PileName} name
 */
export function openPile(current, side, name) {
  const body = el('div', { class: 'stack' });

  function refresh() {
    const context = current();
    const { count, known } = context.view[side][name];
    const hidden = count - known.length;
    const words = `${counted(count, 'card')}${hidden > 0 ? `, of which you do not know ${hidden}` : ''}.`;
    const tiles = el(
      'div',
      { class: 'gallery', role: 'toolbar', 'aria-label': 'Cards' },
      knownTiles(context, side, name),
    );
    patch(body, el('p', { class: 'muted' }, count > 0 ? words : 'It is empty.'), tiles);
    setTabStops(body);
  }

  refresh();
  const dialog = modal(
    name === 'removed' ? `${nameOf(side)} cards removed from the game` : nameOf(ZONES[side][name]),
    body,
  );
  dialog.classList.add('wide');
  body.querySelector('button')?.focus();
  return { refresh, close: () => dialog.close() };
}
