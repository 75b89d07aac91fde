// The screen of one game: follows it, and shows the waiting room or the table.

import { catalogue as loadCatalogue, send, watch } from '../api.js';
import { el, fill, patch } from '../dom.js';
import { waitingRoom } from '../lobby/waiting.js';
import { capitalised, causeOf } from '../words.js';
import { chatForm } from './chat.js';
import { createDecisionBar } from './decision.js';
import { createFrame, message } from './frame.js';
import { cardsById, loadGame } from './game.js';
import { createHints } from './hint.js';
import { spokenLine } from './log.js';
import { createMoves } from './moves.js';
import { resultPanel, verdict } from './result.js';
import { LOW, clocks, timeLeft } from './timer.js';
import { toolButtons } from './tools.js';
import { backButton, consentBanner, requestWords } from './undo.js';

/** @import { Catalogue, State } from '../types.js' */
/** @import { Game, Host } from './game.js' */

/** @typedef {(route: string, body?: object) => Promise<boolean>} Post Shows any refusal, and resolves to whether there was none. */

const TICK_MS = 250;
/** States that come closer together than this are drawn as one, so that a slow device does not fall behind. */
const REDRAW_MS = 50;

/**
 * @param {HTMLElement} root
 * @param {string} token
 * @param {State} state
 * @param {Game} game
 * @param {Catalogue} catalogue
 */
function createTable(root, token, state, game, catalogue) {
  const { id, seat } = state;
  let [clockOffset, live, warned] = [0, true, false];
  /** The length of the log at the player's last move, and the part of it that has been spoken. */
  let [seen, spoken] = [state.log.length, state.log.length];
  let lastSaid = '';
  /** The player has moved, and the focus has not yet followed. */
  let moved = false;

  const moves = createMoves(id, token, {
    state: () => state,
    onSent() {
      seen = state.log.length;
      moved = true;
      frame.log.toEnd();
      mark();
    },
    onFailed(error) {
      frame.complain(causeOf(error));
      mark();
    },
  });
  /** @type {Post} */
  const post = (route, body) =>
    send(id, token, route, body).then(
      () => true,
      (error) => (frame.complain(causeOf(error)), false),
    );
  /** @type {Host} */
  const host = { ...moves, redraw: () => [drawDock(), frame.settle()] };
  const frame = createFrame(root, game, catalogue, host, {
    title: `${capitalised(state.game)}, ${seat ? `as the ${game.seatName(seat)}` : 'as a spectator'}`,
    dock: 'Decision',
    chat: seat ? chatForm((text) => (frame.log.toEnd(), post('chat', { text }))) : undefined,
  });
  const decisionBar = createDecisionBar(host);
  const hints = createHints(token, game, host, (error) => frame.complain(causeOf(error)));
  const ticking = setInterval(drawStatus, TICK_MS);

  function mark() {
    if (state.decision && !moves.inFlight()) root.dataset.decision = String(state.decision.id);
    else delete root.dataset.decision;
    root.classList.toggle('in-flight', moves.inFlight());
  }

  function drawStatus() {
    const now = Date.now() + clockOffset;
    patch(
      frame.status,
      !seat && el('span', { class: 'badge' }, 'Watching'),
      seat && state.players[seat].bot && el('span', { class: 'badge' }, 'A bot has your seat'),
      clocks(state, now, game, post),
      !live && el('span', { class: 'badge offline' }, 'Reconnecting…'),
    );
    const low = timeLeft(state, now).find(([whose, seconds]) => whose === seat && seconds <= LOW);
    if (low && !warned) frame.say([`You have ${low[1]} seconds left.`]);
    warned = !!low;
  }

  function drawDock() {
    const question = state.status === 'playing' && state.view && frame.board.question();
    const body = question ? decisionBar(question, state.decision) : resultPanel(state, game);
    patch(
      frame.controls,
      consentBanner(state, game, post),
      hints.banner(state),
      ...body,
      question?.isMidway && backButton(state, game, post),
    );
  }

  function speak() {
    const lines = state.log.slice(spoken).map((line) => spokenLine(game, line, state.players));
    const { decision, result } = state;
    const asking = result ? `${verdict(result, seat, game)}.` : decision && frame.board.question().text;
    const request = requestWords(state, game);
    const standing = JSON.stringify([decision?.id, request, result]);
    frame.say([...lines, ...(standing === lastSaid ? [] : [request, asking].flatMap((words) => words || []))]);
    [spoken, lastSaid] = [state.log.length, standing];
  }

  /**
   * The focus stays where it is, unless that has gone, or a move on the board has led to a further question.
   * @param {Element | null} before
   */
  function moveFocus(before) {
    const followUp = moved && !moves.inFlight() && !!frame.controls.querySelector('.listed > .option, .picker');
    if (!moves.inFlight()) moved = false;
    const stays = before instanceof HTMLElement && before.isConnected && before !== document.body;
    if (stays && !(followUp && frame.board.element.contains(before))) {
      if (document.activeElement !== before) before.focus({ preventScroll: true });
    } else if (!document.querySelector('dialog[open]')) {
      document.getElementById('prompt')?.focus({ preventScroll: true });
    }
  }

  return {
    /**
     * @param {State} next
     * @param {number} offset
     */
    show(next, offset) {
      const focused = document.activeElement;
      [state, clockOffset] = [next, offset];
      const { view, stage, players, decision, log, result } = state;
      const cards = cardsById(catalogue, state.cards);
      // A spectator makes no move, so what is recent to them is what came last.
      if (!seat && log.length > spoken) seen = spoken;
      seen = Math.max(
        seen,
        log.findLastIndex(({ kind }) => kind === 'undo'),
      );
      const recent = log.slice(seen);
      frame.show(view && { view, stage, cards, seat, players, decision, log, recent }, state.problem);
      drawDock();
      drawStatus();
      patch(frame.tools, hints.button(state), toolButtons(state, { root, token, game, catalogue, post }));
      frame.log.show(log, log.length - seen, cards, players);
      frame.settle();
      moveFocus(focused);
      speak();
      mark();
      const consent = seat && state.undo_request && state.undo_request.seat !== seat && '● Allow an undo?';
      const news = result
        ? verdict(result, seat, game)
        : consent || (decision ? '● Your turn' : view && game.turnName(view));
      document.title = [news, 'Rulebound'].filter(Boolean).join(' · ');
    },
    /** @param {boolean} connected */
    link(connected) {
      if (connected !== live) frame.say([connected ? 'Connected again.' : 'The connection is lost. Reconnecting.']);
      live = connected;
      drawStatus();
    },
    destroy() {
      clearInterval(ticking);
      frame.destroy();
    },
  };
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {string} token
 * @returns {() => void} Unmounts it.
 */
export function mountTable(root, id, token) {
  const screen = el('div', {}, message('Opening the game…'));
  const title = document.title;
  /** @type {ReturnType<typeof createTable> | undefined} */
  let table;
  /** @type {Promise<[Game, Catalogue]> | undefined} */
  let loading;
  let [mounted, waitingFor, received, drawnAt] = [true, '', 0, 0];

  /**
   * @param {State} state
   * @param {number} offset
   */
  async function onState(state, offset) {
    const turn = ++received;
    const [game, catalogue] = await (loading ??= Promise.all([loadGame(state.game), loadCatalogue(state.game)]));
    if (performance.now() - drawnAt < REDRAW_MS) await new Promise((resolve) => setTimeout(resolve, REDRAW_MS));
    if (!mounted || turn !== received) return;
    if (state.status !== 'waiting') {
      table ??= createTable(screen, token, state, game, catalogue);
      table.show(state, offset);
    } else if (waitingFor !== JSON.stringify(state.players)) {
      waitingFor = JSON.stringify(state.players);
      fill(screen, waitingRoom(id, token, state));
    }
    Object.assign(screen.dataset, { status: state.status, seat: state.seat ?? '' });
    drawnAt = performance.now();
  }

  /** @param {unknown} error */
  function fail(error) {
    if (!mounted) return;
    unmount();
    delete screen.dataset.decision;
    fill(screen, message('This game cannot be shown', el('p', { role: 'alert' }, causeOf(error))));
  }

  function unmount() {
    if (!mounted) return;
    mounted = false;
    stop();
    table?.destroy();
    document.title = title;
  }

  fill(root, screen);
  const stop = watch(
    id,
    token,
    (state, offset) => onState(state, offset).catch(fail),
    (link) => {
      if (typeof link !== 'string') fail(link);
      else if (table) table.link(link === 'live');
      else if (!waitingFor && link === 'reconnecting') fill(screen, message('Trying to reach the server…'));
    },
  );
  return unmount;
}
