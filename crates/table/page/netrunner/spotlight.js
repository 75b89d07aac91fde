// What the present moment is about: the run, the encountered ice, the accessed card, a trace, or the card that asks.

import { el } from '../dom.js';
import { counted } from '../words.js';
import { cardFace } from './card.js';
import { icon } from './icons.js';
import { cardName } from './lines.js';
import { mainFigures } from './player.js';
import { control, targetsOf } from './targets.js';
import { cardBack, entryOf, tile } from './tile.js';
import { approached, iceToPass, nameOf, plain } from './view.js';

/** @import { Child } from '../dom.js' */
/** @import { Context } from './targets.js' */
/** @import { Card, Run, Subroutine } from './view.js' */

const PHASES = ['initiation', 'approach', 'encounter', 'movement', 'success'];

/**
 * @param {Context} context
 * @param {Run} run
 */
function runPanel({ view }, run) {
  const ahead = iceToPass(view, run);
  const facts = [
    run.successful ? 'successful' : ahead > 0 ? `${ahead} ice to pass` : 'no ice to pass',
    run.bad_publicity_fund > 0 && `${counted(run.bad_publicity_fund, 'credit')} of bad publicity`,
    run.accesses > 0 && `${run.accesses} accessed`,
  ];
  const step = (/** @type {string} */ phase) =>
    el('li', { 'aria-current': phase === run.phase ? 'step' : undefined }, phase);
  return el(
    'div',
    { class: 'run-panel', 'data-key': 'run' },
    el(
      'p',
      {},
      icon('run'),
      el('b', {}, ` Run on ${nameOf(run.server)} `),
      el('span', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
    ),
    el('ol', { 'aria-label': 'Phases of the run' }, PHASES.map(step)),
  );
}

/**
 * @param {Context} context
 * @param {Subroutine} subroutine
 * @param {number} at
 */
function subroutineRow(context, { text, broken, resolved }, at) {
  const state = broken ? 'broken' : resolved ? 'resolved' : 'unbroken';
  const words = text.replace(/^↳ /, '');
  const content = [
    el('span', { class: 'subroutine-text' }, words),
    el('span', { class: 'subroutine-state' }, ` ${state}`),
  ];
  const subject = { title: words, targets: [`subroutine ${at}`] };
  const choosable = context.offers(subject.targets).length > 0;
  return el(
    'li',
    { class: state },
    choosable ? control(context, subject, { tabindex: -1, description: words }, content) : el('div', {}, content),
  );
}

/**
 * @param {Context} context
 * @param {Card} ice
 * @param {boolean} encountered
 */
function icePanel(context, ice, encountered) {
  const entry = entryOf(context, ice);
  const abilities = entry?.text.split('\n').filter((line) => !line.startsWith('↳')) ?? [];
  const subroutines = ice.subroutines ?? [];
  return el(
    'div',
    {
      class: ['ice-panel', encountered && 'encountered'],
      'data-key': `ice ${ice.label}`,
      'data-faction': entry?.faction ?? '',
      'data-shown': ice.id,
    },
    el(
      'p',
      { class: 'ice-panel-head' },
      el(
        'span',
        {},
        el('b', {}, ice.title ?? 'Unknown ice'),
        el('small', {}, ` ${[...(entry?.subtypes ?? []), ...(ice.faceup ? [] : ['unrezzed'])].join(' · ')}`),
      ),
      ice.strength !== undefined &&
        el('span', { class: 'figure' }, icon('strength'), el('span', { class: 'sr-only' }, ' strength '), ice.strength),
    ),
    subroutines.length > 0 &&
      el(
        'ol',
        { 'aria-label': 'Subroutines' },
        subroutines.map((it, at) => subroutineRow(context, it, at)),
      ),
    abilities.map((line) => el('p', { class: 'ice-panel-text' }, line)),
  );
}

/**
 * @param {Context} context
 * @param {string} caption
 * @param {Pick<Card, 'id' | 'counters' | 'requirement' | 'points' | 'strength'>} card
 */
function shownCard(context, caption, card) {
  const entry = entryOf(context, card);
  const advanced = card.counters?.advancement;
  return el(
    'div',
    {
      class: ['shown-card', card !== context.view.accessed && 'past'],
      'data-key': `${caption} ${card.id}`,
      'data-shown': card.id,
    },
    el('p', { class: 'caption' }, caption, !!advanced && ` · advanced ${counted(advanced, 'time')}`),
    entry
      ? cardFace(entry, { present: card })
      : el('p', { class: 'row' }, cardBack('corp'), 'A card that you cannot see'),
  );
}

/** @param {Context} context */
function tracePanel({ view: { trace, link } }) {
  if (!trace) return null;
  const side = (/** @type {string} */ name, /** @type {number} */ total, /** @type {string} */ parts) =>
    el('p', {}, `${name} `, el('b', {}, total), el('small', {}, ` ${parts}`));
  const bid = trace.corp_bid === null ? 'the Corp is to spend' : `${trace.corp_bid} spent`;
  return el(
    'div',
    { class: 'trace-panel', 'data-key': 'trace' },
    side('Trace', trace.base + (trace.corp_bid ?? 0), `${trace.base} base; ${bid}`),
    side('Link', link, 'with what the Runner spends, it must match the trace'),
  );
}

/**
 * The cards to choose among that are in a deck or a discard pile, and so not laid out on the board.
 * @param {Context} context
 */
function gallery(context) {
  const tiles = (context.scene.decision?.options ?? []).flatMap(({ meaning, quote }) => {
    const { card } = meaning;
    if (!card || !['choose', 'access'].includes(meaning.do)) return [];
    const face = quote.card;
    const buried = card.deck || ['rd', 'stack', 'archives', 'heap', 'removed'].includes(card.zone ?? '');
    const where = card.zone ? `in ${nameOf(card.zone)}` : `number ${(card.depth ?? 0) + 1} from the top`;
    return face && buried
      ? [tile(context, { ...face, faceup: true }, { side: 'corp', where, target: targetsOf(meaning)[0] })]
      : [];
  });
  return (
    tiles.length > 0 &&
    el('div', { class: 'gallery', role: 'toolbar', 'aria-label': 'Cards to choose from', 'data-key': 'gallery' }, tiles)
  );
}

/**
 * A card that came and went with nothing for this player to decide: one accessed, or played by the opponent.
 * @param {Context} context
 */
function justSeen(context) {
  const { scene, view } = context;
  const lines = scene.recent.filter(
    ({ kind, side, cards }) => cards && (kind === 'access' || (kind === 'play' && side !== view.seat)),
  );
  const last = lines.at(-1);
  if (!last?.cards) return null;
  const accessed = last.kind === 'access';
  const ids = lines.filter(({ kind }) => kind === last.kind).flatMap(({ cards = [] }) => cards);
  const caption = `${last.side === view.seat ? 'You' : `The ${nameOf(last.side ?? 'runner')}`} ${accessed ? 'accessed' : 'played'}`;
  if (ids.length === 1) return shownCard(context, caption, { id: ids[0] });
  const tiles = ids.map((id, at) =>
    tile(
      context,
      { id, title: scene.cards.get(id)?.title, faceup: true },
      { side: 'corp', where: caption, target: `seen ${at}` },
    ),
  );
  return el(
    'div',
    { 'data-key': 'seen' },
    el('p', { class: 'caption' }, caption),
    el('div', { class: 'gallery', role: 'toolbar', 'aria-label': caption }, tiles),
  );
}

/** @param {Context} context */
function askingAbility(context) {
  const { source, ability } = context.view.prompt ?? {};
  if (!ability || context.view.prompt?.question === 'break') return null;
  const name = source?.title && cardName(entryOf(context, source), source.title, source.label);
  return el('p', { class: 'asking', 'data-key': 'asking' }, name, ` ${plain(ability)}`);
}

/**
 * @param {Context} context
 * @returns {Child[]}
 */
export function spotlight(context) {
  const { view, scene } = context;
  const { run, encounter, accessed, prompt } = view;
  const faced = encounter ?? approached(view);
  const ice = faced?.id && icePanel(context, faced, !!encounter);
  const choices = gallery(context);
  const asking = askingAbility(context);
  const repeated = !!prompt?.source?.id && prompt.source.id === (accessed ?? faced)?.id;
  const busy = ice || choices || asking || view.trace || prompt?.subject;
  const last = scene.recent.findLast(({ kind }) => kind !== 'turn_begins');
  return [
    el(
      'div',
      { class: 'dock-figures', 'data-key': 'figures', 'aria-hidden': true },
      mainFigures(view, scene.seat === 'corp' ? 'corp' : 'runner'),
      el('span', {}, last && plain(last.text)),
    ),
    run && runPanel(context, run),
    accessed ? shownCard(context, 'Accessing', accessed) : busy ? ice : justSeen(context),
    tracePanel(context),
    !repeated && asking,
    choices,
  ];
}
