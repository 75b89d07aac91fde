// What the game is in the middle of: an auction or a battle, abilities that wait for Karamas, and promises.

import { el } from '../dom.js';
import { auctionPanel, richesePanel } from './auction.js';
import { battlePanel, lastBattle } from './battle.js';
import { tinted } from './lines.js';
import { linesOf } from './view.js';

/** @import { Context } from './offers.js' */

/**
 * The view has these as data, and the log has the engine's words for them.
 * @param {Context} context
 * @returns {[name: string, words: string][]}
 */
function pending({ view, scene: { log }, names }) {
  const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
  // The question already says what the newest window is about.
  const open = view.decision?.kind === 'respond' ? view.windows.slice(0, -1) : view.windows;
  const windows = open.map((it) => linesOf(log, 'declared').findLast(({ response }) => same(response, it))?.text);
  const karamas = view.spent.map(({ faction, card }) => {
    const line = linesOf(log, 'karama_spent').findLast((it) => it.faction === faction && it.card === card);
    return line?.text ?? `${names.faction(faction).name} has discarded ${names.card(card).title}.`;
  });
  const promises = view.promises.map(({ faction, claim, yes }) => {
    const line = linesOf(log, 'asked').findLast(
      (it) => it.target === faction && JSON.stringify(it.question).includes(JSON.stringify(claim)),
    );
    const asked = line?.text.replace(/^.*?: /, '') ?? 'a question';
    return `${names.faction(faction).name} said ${yes ? 'yes' : 'no'} to “${asked}”`;
  });
  return Object.entries({ 'Karama window': windows, 'Karama paid': karamas, Promise: promises }).flatMap(
    ([name, all]) => all.map((words) => /** @type {[string, string]} */ ([name, words ?? 'An ability waits.'])),
  );
}

/** @param {Context} context */
export function spotlight(context) {
  const { auction, battle, expansion } = context.view;
  const past = lastBattle(context);
  const sale = expansion?.lot ? richesePanel(context, expansion.lot) : auction && auctionPanel(context, auction);
  const present = battle ? battlePanel(context, battle) : sale;
  return [
    present && past?.outcome,
    present || past?.panel,
    !!expansion?.notes.length && el('p', { class: 'spot-note' }, 'In this phase: ', tinted(expansion.notes.join(' '))),
    ...pending(context).map(([name, words]) =>
      el('p', { class: 'spot-note pending' }, el('span', { class: 'caption' }, `${name} `), tinted(words)),
    ),
  ];
}
