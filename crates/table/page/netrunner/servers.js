// The Corp's servers, each a column with its root and its ice, and the Runner's place in a run.

import { el } from '../dom.js';
import { counted } from '../words.js';
import { icon } from './icons.js';
import { pileTile } from './piles.js';
import { control } from './targets.js';
import { tile } from './tile.js';
import { iceToPass, nameOf } from './view.js';

/** @import { Context } from './targets.js' */
/** @import { Run, Server, View } from './view.js' */

/** @type {Record<string, 'hand' | 'deck' | 'discard' | undefined>} */
const PILES = { hq: 'hand', rd: 'deck', archives: 'discard' };

/** @type {Record<string, string>} */
const PHASES = {
  initiation: 'Run begins',
  approach: 'Approach',
  encounter: 'Encounter',
  movement: 'Moving',
  success: 'Success',
  ends: 'Run ends',
  over: 'Run ends',
};

/**
 * @param {View} view
 * @param {Run} run
 */
function runMarker(view, run) {
  const words = run.phase === 'success' && view.accessed ? 'Access' : PHASES[run.phase];
  return el(
    'div',
    { class: 'run-marker', 'data-key': `run ${iceToPass(view, run)}`, 'aria-hidden': true },
    icon('advancement'),
    words,
  );
}

/**
 * @param {Context} context
 * @param {Server} server
 */
function column(context, { server, ice, root }) {
  const { view } = context;
  const name = nameOf(server);
  const run = view.run?.server === server ? view.run : null;
  const pile = PILES[server];
  const marked = view.mark === server;
  const contents = `${counted(ice.length, 'piece')} of ice, ${counted(root.length, 'card')} in its root`;
  const description = [
    name,
    contents,
    marked && 'the mark',
    run && `being run, with ${iceToPass(view, run)} ice to pass`,
  ];
  const position = (/** @type {number} */ at) => `ice ${ice.length - at} of ${ice.length} from the outside of ${name}`;
  const wall = ice.map((card, at) => tile(context, card, { side: 'corp', shape: 'ice', where: position(at) }));
  if (run) wall.splice(iceToPass(view, run), 0, runMarker(view, run));
  return el(
    'div',
    { class: ['server', run && 'running'], 'data-key': server },
    control(
      context,
      { title: name, targets: [`server ${server}`], where: contents },
      { class: 'plate', description: description.filter(Boolean).join(', ') },
      name,
      marked && el('span', { class: 'mark', title: 'The mark' }, icon('mark')),
    ),
    el(
      'div',
      { class: 'root' },
      pile && pileTile(context, 'corp', pile),
      root.map((card) => tile(context, card, { side: 'corp', where: pile ? `in the root of ${name}` : `in ${name}` })),
    ),
    el('div', { class: 'wall' }, wall),
  );
}

/** @param {Context} context */
function newRemote(context) {
  const subject = { title: 'A new remote server', targets: ['new_remote'] };
  return (
    context.offers(subject.targets).length > 0 &&
    control(
      context,
      subject,
      { class: 'new-remote', 'data-key': 'new', description: subject.title },
      icon('plus'),
      'New remote',
    )
  );
}

/** @param {Context} context */
export function serverRow(context) {
  return el(
    'section',
    { class: 'servers', 'data-key': 'servers', 'aria-label': 'Servers' },
    el('h2', { class: 'sr-only' }, 'Servers'),
    el(
      'div',
      { class: 'server-row', role: 'toolbar', 'aria-label': 'Servers', 'data-hotkey': 'S' },
      context.view.servers.map((server) => column(context, server)),
      newRemote(context),
    ),
  );
}
