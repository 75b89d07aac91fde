// A player's panel: identity, figures and score area. Also the effects and clues that stand between the two panels.

import { el } from '../dom.js';
import { playerName } from '../table/game.js';
import { counted } from '../words.js';
import { icon } from './icons.js';
import { cardName } from './lines.js';
import { entryOf, tile } from './tile.js';
import { nameOf } from './view.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from './targets.js' */
/** @import { Side, View } from './view.js' */

/**
 * @param {string} symbol
 * @param {number} value
 * @param {string} words
 * @param {unknown} [kind] A class.
 */
function stat(symbol, value, words, kind) {
  return el(
    'li',
    { class: ['stat', `stat-${symbol}`, kind] },
    icon(symbol),
    el('b', { 'data-key': value }, value),
    el('span', {}, ` ${words}`),
  );
}

/**
 * @param {View} view
 * @param {Side} side
 */
export function mainFigures(view, side) {
  const { credits, clicks, points } = view[side];
  return el(
    'ul',
    { class: 'stats main' },
    stat('credit', credits, credits === 1 ? 'credit' : 'credits'),
    stat('click', clicks, clicks === 1 ? 'click' : 'clicks'),
    stat('points', points, `of ${view[side].points_to_win} points`),
  );
}

/**
 * @param {View} view
 * @param {Side} side
 */
function otherFigures(view, side) {
  const harm = (/** @type {number} */ count) => count > 0 && 'harm';
  if (side === 'corp') return [stat('bad_publicity', view.bad_publicity, 'bad publicity', harm(view.bad_publicity))];
  return [
    stat('memory', view.free_memory, 'free MU'),
    stat('link', view.link, 'link'),
    stat('tag', view.tags, view.tags === 1 ? 'tag' : 'tags', harm(view.tags)),
    stat('core_damage', view.core_damage, 'core damage', harm(view.core_damage)),
  ];
}

/**
 * @param {Context} context
 * @param {Side} side
 * @param {boolean} near
 */
export function playerPanel(context, side, near) {
  const { view, scene } = context;
  const { identity, scored, removed } = view[side];
  const name = playerName(scene.players[side]) ?? (view.seat === side ? 'You' : '');
  return el(
    'section',
    {
      class: ['player', near ? 'near' : 'far', view.turn > 0 && view.active_side === side && 'active'],
      'data-side': side,
      'data-key': side,
      'aria-label': nameOf(side),
    },
    el('h2', {}, el('span', { class: 'player-side' }, nameOf(side)), ' ', el('span', { class: 'player-name' }, name)),
    mainFigures(view, side),
    el('ul', { class: 'stats other' }, otherFigures(view, side)),
    el(
      'div',
      { class: 'player-cards', role: 'toolbar', 'aria-label': `${nameOf(side)}'s identity and score area` },
      el(
        'div',
        { class: 'identity' },
        tile(context, identity, { side, shape: 'chip', where: `the ${nameOf(side)}'s identity` }),
      ),
      el('p', { class: 'identity-text', 'aria-hidden': true }, entryOf(context, identity)?.text),
      scored.length > 0 && el('span', { class: 'caption', 'aria-hidden': true }, 'Score area'),
      scored.map((card) =>
        tile(context, card, { side: 'corp', shape: 'chip', where: `in the ${nameOf(side)}'s score area` }),
      ),
      removed.count > 0 &&
        el(
          'button',
          { class: 'quiet removed', 'aria-haspopup': 'dialog', onclick: () => context.browse(side, 'removed') },
          `${counted(removed.count, 'card')} removed`,
        ),
    ),
  );
}

/** @param {Context} context */
export function notes({ view, scene }) {
  const list = (/** @type {string} */ heading, /** @type {Child[]} */ items) =>
    items.length > 0 && [
      el('h2', { class: 'caption' }, heading),
      el(
        'ul',
        {},
        items.map((item) => el('li', {}, item)),
      ),
    ];
  const named = (/** @type {{id: string, title: string}} */ { id, title }) => cardName(scene.cards.get(id), title);
  const effects = view.effects.map(({ source, text, chosen }) => [
    named(source),
    ` ${text}`,
    chosen.length > 0 && el('b', {}, ` (${chosen.join(', ')})`),
  ]);
  const clues = view.clues.map(({ card, zones }) => [named(card), ` in ${zones.map(nameOf).join(' or ')}`]);
  return (
    effects.length + clues.length > 0 &&
    el(
      'section',
      { class: 'notes', 'data-key': 'notes', 'aria-label': 'Effects and clues', tabindex: 0 },
      el(
        'div',
        { role: 'toolbar', 'aria-label': 'Cards named' },
        list('In effect', effects),
        list('You have seen', clues),
      ),
    )
  );
}

/** @param {View} view */
export function summary(view) {
  const sides = /** @type {Side[]} */ (view.seat === 'runner' ? ['runner', 'corp'] : ['corp', 'runner']);
  const words = sides.map((side) => {
    const { credits, clicks, points, hand, deck } = view[side];
    const own =
      side === 'corp'
        ? `${view.bad_publicity} bad publicity`
        : `${counted(view.tags, 'tag')}, ${view.free_memory} free memory`;
    const figures = [
      counted(credits, 'credit'),
      counted(clicks, 'click'),
      counted(points, 'point'),
      `${hand.count} in hand`,
      `${deck.count} in the deck`,
      own,
    ];
    return `${nameOf(side)}: ${figures.join(', ')}.`;
  });
  return [...words, view.run && `A run on ${nameOf(view.run.server)} is in its ${view.run.phase} phase.`]
    .filter(Boolean)
    .join(' ');
}
