// The games for which this browser has a ticket.

import { ApiError, call } from '../api.js';
import { drawing, el, fill, freshId, modal } from '../dom.js';
import { forgetTicket, loadTickets } from '../storage.js';
import { capitalised, sentence } from '../words.js';
import { gameTitle, seatName } from './games.js';
import { seatLinkField } from './links.js';
import { openSeats, playerNames } from './seating.js';

/** @import { Ticket } from '../storage.js' */
/** @import { State } from '../types.js' */

/** Each row costs a request. */
const AT_ONCE = 6;
const PAST_THE_LOG = 2 ** 31 - 1;
const DATE = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

/** @param {State} state */
function matchUp({ game, seat, players, status }) {
  if (!seat) return `Watching ${playerNames(players)}`;
  const others = playerNames(players, seat);
  return others && status !== 'waiting' ? `${seatName(game, seat)} against ${others}` : seatName(game, seat);
}

/** @param {State} state */
function progress({ game, seat, players, status, result, decision, stage }) {
  if (status === 'waiting') return openSeats(players).length > 1 ? 'Waiting for players' : 'Waiting for a player';
  if (seat && players[seat].bot) return 'You conceded';
  if (!result) return decision ? 'Your move' : `Turn ${stage?.turn || 1}`;
  if (result.winners.length === 0) return capitalised(result.reason);
  if (seat) return result.winners.includes(seat) ? 'You won' : 'You lost';
  return `${result.winners.map((winner) => seatName(game, winner)).join(' and ')} won`;
}

/**
 * @param {Ticket} ticket
 * @param {string} title
 * @param {boolean} live
 * @param {() => void} onForget
 */
function showMore(ticket, title, live, onForget) {
  function forget() {
    forgetTicket(ticket);
    dialog.close();
    onForget();
  }
  const dialog = modal(
    title,
    ticket.seat && seatLinkField(ticket.id, ticket.token),
    live &&
      ticket.seat &&
      el('p', { class: 'caution' }, 'This game is not over. If you remove it, only that link leads back to it.'),
    el(
      'div',
      { class: 'row' },
      el('button', { type: 'button', class: 'danger', onclick: forget }, 'Remove from this list'),
    ),
  );
}

/**
 * @param {Ticket} ticket
 * @param {() => void} onForget
 */
function row(ticket, onForget) {
  const { id, seat, token, saved } = ticket;
  const item = el('li', {}, el('span', { class: 'muted game-words' }, 'Loading…'));

  /**
   * @param {string} title
   * @param {string} news
   * @param {{verb?: string, live?: boolean, urgent?: boolean, game?: string}} way
   */
  function show(title, news, { verb, live = false, urgent = false, game }) {
    const href = `#/${verb === 'Review' ? 'review' : 'game'}/${id}/${seat ?? 'spectator'}`;
    const more = () =>
      showMore(ticket, title, live, () => {
        item.remove();
        onForget();
      });
    fill(
      item,
      el(
        'div',
        { class: 'game-words' },
        el('b', {}, title),
        el(
          'span',
          { class: 'muted' },
          game && `${game} · `,
          el('span', { class: urgent ? 'your-move' : '' }, news),
          ` · ${DATE.format(saved)}`,
        ),
      ),
      verb && el('a', { class: 'button', href, 'aria-label': `${verb}: ${title}` }, verb),
      el(
        'button',
        { type: 'button', class: 'quiet', 'aria-label': `More: ${title}`, onclick: more },
        drawing('M12 5v.5M12 12v.5M12 19v.5'),
      ),
    );
  }

  call('GET', `/api/games/${id}?since=${PAST_THE_LOG}`, { token }).then(
    (/** @type {State} */ state) => {
      const live = state.status !== 'over';
      const verb = live ? (seat ? 'Rejoin' : 'Watch') : state.view ? 'Review' : 'Open';
      show(matchUp(state), progress(state), { verb, live, urgent: Boolean(state.decision), game: gameTitle(state) });
    },
    (error) => {
      if (error instanceof ApiError && [401, 403, 404].includes(error.status))
        show('A game', 'No longer on this server', {});
      else show('A game', sentence(error), { verb: 'Open', live: true });
    },
  );
  return item;
}

export function yourGames() {
  const unshown = loadTickets();
  const heading = el('h2', { id: freshId(), tabindex: -1 }, 'Your games');
  const list = el('ul', { class: 'game-list' });
  const none = el(
    'p',
    { class: 'muted' },
    'Games that you start or join wait for you here, even if you close the page.',
  );
  const older = el('button', { type: 'button', class: 'quiet text-link', onclick: showOlder }, 'Show older games');

  function tidy() {
    list.hidden = list.childElementCount === 0;
    older.hidden = unshown.length === 0;
    none.hidden = !(list.hidden && older.hidden);
  }

  function afterForgetting() {
    tidy();
    heading.focus();
  }

  function showOlder() {
    const pressed = document.activeElement === older;
    list.append(...unshown.splice(0, AT_ONCE).map((ticket) => row(ticket, afterForgetting)));
    tidy();
    if (pressed && older.hidden) heading.focus({ preventScroll: true });
  }

  showOlder();
  return el('section', { class: 'sheet', 'aria-labelledby': heading.id }, heading, list, none, older);
}
