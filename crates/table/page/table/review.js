// Steps through a finished game.

import { call, catalogue as loadCatalogue, download } from '../api.js';
import { drawing, el, fill, patch } from '../dom.js';
import { playOnDialog } from '../lobby/play-on.js';
import { capitalised, causeOf } from '../words.js';
import { createFrame, message } from './frame.js';
import { cardsById, loadGame } from './game.js';
import { hotkey, isTyping, keysDialog } from './keys.js';
import { spokenLine } from './log.js';
import { verdict } from './result.js';

/** @import { Catalogue, Position, Review, ReviewPoint, State } from '../types.js' */
/** @import { Game } from './game.js' */

/** @type {import('./keys.js').KeyList} */
const KEYS = [
  ['← →', 'One move back or on'],
  ['Page Up, Page Down', 'One turn back or on; so do Shift and an arrow'],
  ['Home, End', 'The start or the end of the game'],
];

/**
 * The first point of the next turn, or going back, of the turn that the point before is in.
 * @param {ReviewPoint[]} points
 * @param {number} at
 * @param {1 | -1} way
 */
function turnFrom(points, at, way) {
  if (way < 0) return points.findIndex((point) => point.turn === points[Math.max(0, at - 1)].turn);
  const next = points.findIndex((point, index) => index > at && point.turn !== points[at].turn);
  return next < 0 ? points.length - 1 : next;
}

/** @type {{name: string, keys: string[], path: string, to: (points: ReviewPoint[], at: number) => number}[]} */
const STEPS = [
  { name: 'Start', keys: ['Home'], path: 'M6 5v14M18 5l-8 7 8 7', to: () => 0 },
  {
    name: 'Previous turn',
    keys: ['PageUp', 'Shift ArrowLeft'],
    path: 'M11 5l-7 7 7 7M20 5l-7 7 7 7',
    to: (all, at) => turnFrom(all, at, -1),
  },
  { name: 'Previous move', keys: ['ArrowLeft'], path: 'M15 5l-7 7 7 7', to: (_, at) => Math.max(0, at - 1) },
  { name: 'Next move', keys: ['ArrowRight'], path: 'M9 5l7 7-7 7', to: (all, at) => Math.min(all.length - 1, at + 1) },
  {
    name: 'Next turn',
    keys: ['PageDown', 'Shift ArrowRight'],
    path: 'M4 5l7 7-7 7M13 5l7 7-7 7',
    to: (all, at) => turnFrom(all, at, 1),
  },
  { name: 'End', keys: ['End'], path: 'M18 5v14M6 5l8 7-8 7', to: (all) => all.length - 1 },
];

/**
 * @param {HTMLElement} root
 * @param {string} token
 * @param {State} state
 * @param {Game} game
 * @param {Catalogue} catalogue
 * @param {Review} review With all cards shown.
 * @param {AbortSignal} signal
 */
function createReview(root, token, state, game, catalogue, review, signal) {
  const base = `/api/games/${state.id}`;
  const frame = createFrame(
    root,
    game,
    catalogue,
    { choose: () => false, why: async () => [], redraw() {} },
    { title: `${capitalised(state.game)}: review`, dock: 'Review' },
  );
  const complain = (/** @type {unknown} */ error) => signal.aborted || frame.complain(causeOf(error));
  const wanted = { at: 0, as: 'all' };
  let shown = { at: -1, as: 'all' };
  let loading = false;

  const caption = el('p', { class: 'prompt' });
  /** @type {HTMLInputElement} */
  const slider = el('input', {
    type: 'range',
    min: 0,
    max: review.points.length - 1,
    'aria-label': 'Move',
    oninput: () => go(slider.valueAsNumber),
  });
  /** @type {HTMLSelectElement} */
  const seats = el(
    'select',
    { onchange: () => [(wanted.as = seats.value), catchUp()] },
    el('option', { value: 'all' }, 'All cards'),
    catalogue.seats
      .filter((seat) => seat in state.players)
      .map((seat) => el('option', { value: seat }, `What the ${game.seatName(seat)} knew`)),
  );

  /** @param {number} at */
  function go(at) {
    slider.valueAsNumber = wanted.at = at;
    catchUp();
  }

  // One request at a time, for wherever the player has got to by then, so that a dragged slider makes few.
  async function catchUp() {
    if (loading) return;
    loading = true;
    try {
      while (!signal.aborted && (shown.at !== wanted.at || shown.as !== wanted.as)) {
        const { at, as } = wanted;
        /** @type {[Position, Review]} */
        const [position, told] = await Promise.all([
          call('GET', `${base}/review/${at}?as=${as}`, { token }),
          as === shown.as ? review : call('GET', `${base}/review?as=${as}`, { token }),
        ]);
        if (signal.aborted) return;
        if (as !== shown.as) frame.log.clear();
        [review, shown] = [told, { at, as }];
        draw(position);
      }
    } catch (error) {
      complain(error);
    } finally {
      loading = false;
    }
  }

  /** @param {Position} position */
  function draw({ view, stage, cards: overrides }) {
    const { at, as } = shown;
    const { players, result } = state;
    const { points } = review;
    const { seat: mover, label, lines } = points[at];
    const log = review.log.slice(0, lines);
    const recent = log.slice(points[at - 1]?.lines ?? 0);
    const cards = cardsById(catalogue, overrides ?? []);
    const place = `Move ${at} of ${points.length - 1}${mover ? `, by the ${game.seatName(mover)}` : ''}`;
    const move = game.plain(label || (at === 0 ? 'The game begins.' : 'Nothing that this seat saw.'));
    const ending = at === points.length - 1 && result && `${verdict(result, null, game)}: ${result.reason}`;
    frame.show({ view, stage, cards, seat: as === 'all' ? state.seat : as, players, decision: null, log, recent });
    patch(
      caption,
      el('span', { class: 'rule' }, `${place} `),
      el('span', { class: 'review-move' }, move),
      ending && el('span', { class: 'muted' }, ` ${ending}`),
    );
    slider.setAttribute('aria-valuetext', `${place}, ${game.turnName(view)}`);
    frame.log.show(log, recent.length, cards, players);
    frame.log.toEnd();
    frame.settle();
    frame.say(recent.length > 0 ? recent.map((line) => spokenLine(game, line, players)) : [move]);
    Object.assign(root.dataset, { status: 'review', seat: as, point: at });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = STEPS.find(({ keys }) => keys.includes(`${event.shiftKey ? 'Shift ' : ''}${event.key}`));
    if (!step || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
    if (document.querySelector('dialog[open], .popup, .log:focus-within')) return;
    event.preventDefault();
    go(step.to(review.points, wanted.at));
  }

  const save = (/** @type {string} */ path, /** @type {string} */ ending) =>
    download(`${base}/${path}`, token, `${state.game}-${state.id}${ending}`).catch(complain);
  fill(
    frame.tools,
    el('button', { onclick: () => save('record', '.json') }, el('span', { class: 'roomy' }, 'Download the '), 'record'),
    el('button', { onclick: () => keysDialog(root, [...KEYS, ...game.boardKeys]), ...hotkey('?') }, 'Keys'),
  );
  fill(
    frame.controls,
    caption,
    slider,
    el(
      'div',
      { class: 'review-steps' },
      STEPS.map(({ name, path, to }) =>
        el(
          'button',
          { 'aria-label': name, title: name, onclick: () => go(to(review.points, wanted.at)) },
          drawing(path),
        ),
      ),
    ),
    el('label', { class: 'review-seat' }, 'Show ', seats),
    el(
      'div',
      { class: 'review-steps' },
      el(
        'button',
        { class: 'primary', onclick: () => playOnDialog(state.id, token, shown.at, state) },
        'Play on from here',
      ),
      game.hasScenarios &&
        el('button', { onclick: () => save(`review/${shown.at}/scenario`, `-${shown.at}.toml`) }, 'Export scenario'),
    ),
  );
  signal.addEventListener('abort', frame.destroy);
  if (review.points.length === 0) {
    frame.show(null, state.problem);
    frame.log.show(review.log, 0, cardsById(catalogue, []), state.players);
    fill(
      frame.controls,
      el('p', { class: 'prompt' }, 'There are no positions to step through, but the log and the record are kept.'),
    );
    return;
  }
  document.addEventListener('keydown', onKey, { signal });
  slider.focus({ preventScroll: true });
  go(0);
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {string} token
 * @returns {() => void} Unmounts it.
 */
export function mountReview(root, id, token) {
  const screen = el('div', {}, message('Opening the review…'));
  const stop = new AbortController();

  async function open() {
    /** @type {State} */
    const state = await call('GET', `/api/games/${id}`, { token });
    if (state.status !== 'over') {
      return fill(screen, message('This game is not over yet', el('a', { href: `#/game/${id}` }, 'Go to the game')));
    }
    const [game, catalogue, review] = await Promise.all([
      loadGame(state.game),
      loadCatalogue(state.game),
      call('GET', `/api/games/${id}/review?as=all`, { token }),
    ]);
    if (stop.signal.aborted) return;
    document.title = 'Review · Rulebound';
    createReview(screen, token, state, game, catalogue, review, stop.signal);
  }

  fill(root, screen);
  open().catch((error) =>
    fill(screen, message('This game cannot be reviewed', el('p', { role: 'alert' }, causeOf(error)))),
  );
  return () => stop.abort();
}
