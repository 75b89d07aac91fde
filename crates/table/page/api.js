// Every request that the page makes of its server.

/** @import { Catalogue, LogLine, State } from './types.js' */

const TIMEOUT_MS = 20_000;
const PATIENCE_MS = 60_000;
/** A socket that says nothing for this long after a change is sent is taken for dead. */
const ECHO_MS = 4000;

/** Has an event, named for the game's id, for each change that is sent. */
const changes = new EventTarget();

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.name = 'ApiError';
    this.status = status;
  }
}

/** @param {number} status */
const mayPass = (status) => [0, 429, 502, 503, 504].includes(status);

/**
 * Grows to a few seconds, and is spread so that a restarted server does not get every client at once.
 * @param {number} failures
 */
const backoff = (failures) => Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);

/** Random text for `request`. `crypto.randomUUID` would need https. */
export function requestId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** @typedef {{token?: string | null, body?: unknown}} Sent */

/**
 * @param {string} method
 * @param {string} path
 * @param {Sent} sent
 * @returns {Promise<string>} The body of a successful answer.
 */
async function exchange(method, path, { token, body }) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body !== undefined) headers['Content-Type'] = 'application/json';
  let response, text;
  try {
    response = await fetch(path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, 'The server cannot be reached.');
  }
  if (response.ok) return text;
  throw new ApiError(response.status, causeIn(text) ?? `The server answered with status ${response.status}.`);
}

/**
 * @param {string} text An error's body, which is not JSON if a proxy wrote it.
 * @returns {string | undefined}
 */
function causeIn(text) {
  try {
    return JSON.parse(text).error;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Sent} [sent]
 * @returns {Promise<any>} The parsed answer.
 * @throws {ApiError}
 */
export async function call(method, path, sent = {}) {
  const text = await exchange(method, path, sent);
  return text ? JSON.parse(text) : null;
}

/**
 * Posts to a game's route. While the server is away or busy it is asked again, for up to a minute, with the same
 * `request`, so the effect happens once.
 * @param {string} id
 * @param {string | null} token
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 * @throws {ApiError}
 */
export async function send(id, token, route, body = {}) {
  const sent = { token, body: { request: requestId(), ...body } };
  changes.dispatchEvent(new Event(id));
  const lastTry = performance.now() + PATIENCE_MS;
  for (let failures = 0; ; failures++) {
    try {
      return await call('POST', `/api/games/${id}/${route}`, sent);
    } catch (error) {
      if (!(error instanceof ApiError && mayPass(error.status)) || performance.now() > lastTry) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
  }
}

/**
 * Saves an answer as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} token
 * @param {string} filename
 * @throws {ApiError}
 */
export async function download(path, token, filename) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([await exchange('GET', path, { token })], { type: 'application/octet-stream' }),
  );
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE_MS);
}

/**
 * Follows a game until the returned function is called or the server refuses for good.
 * @param {string} id
 * @param {string} token
 * @param {(state: State, clockOffsetMs: number) => void} onState Gets the whole log each time. The server's time is
 *   `Date.now()` plus the offset.
 * @param {(link: 'live' | 'reconnecting' | ApiError) => void} onLink Told of each change.
 * @returns {() => void}
 */
export function watch(id, token, onState, onLink) {
  const url = `${location.protocol === 'https:' ? 'wss' : 'ws'}://${location.host}/api/games/${id}/live`;
  /** @type {LogLine[]} */
  let log = [];
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {'live' | 'reconnecting' | undefined} */
  let link;
  let failures = 0;
  let timer = 0;

  /** @param {'live' | 'reconnecting'} next */
  function report(next) {
    if (link !== next) onLink((link = next));
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    const old = socket;
    socket = undefined;
    old.onmessage = old.onclose = null;
    // Closing a socket that is still opening is reported as an error.
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
  }

  function retry() {
    drop();
    timer = setTimeout(connect, backoff(failures++));
    report('reconnecting');
  }

  function connect() {
    drop();
    const opened = (socket = new WebSocket(url));
    timer = setTimeout(retry, TIMEOUT_MS);
    opened.onopen = () => opened.send(JSON.stringify({ token, since: log.length }));
    opened.onclose = retry;
    opened.onmessage = (event) => receive(JSON.parse(event.data));
  }

  /** @param {{now: number, state: State} | {error: string, status: number}} message */
  function receive(message) {
    if ('error' in message) {
      if (mayPass(message.status)) return retry();
      stop();
      return onLink(new ApiError(message.status, message.error));
    }
    clearTimeout(timer);
    failures = 0;
    log = log.slice(0, message.state.log_start).concat(message.state.log);
    report('live');
    onState({ ...message.state, log, log_start: 0 }, message.now - Date.now());
  }

  // A socket can die unnoticed while a phone sleeps or changes network, so a new one is opened on waking.
  function wake() {
    if (!document.hidden) connect();
  }

  function expectEcho() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    clearTimeout(timer);
    timer = setTimeout(connect, ECHO_MS);
  }

  function stop() {
    drop();
    changes.removeEventListener(id, expectEcho);
    window.removeEventListener('online', connect);
    document.removeEventListener('visibilitychange', wake);
  }

  changes.addEventListener(id, expectEcho);
  window.addEventListener('online', connect);
  document.addEventListener('visibilitychange', wake);
  connect();
  return stop;
}

/** @type {Map<string, Promise<Catalogue>>} */
const catalogues = new Map();

/**
 * A game's seats, bots, decks and cards, fetched once.
 * @param {string} game
 * @returns {Promise<Catalogue>}
 */
export function catalogue(game) {
  let answer = catalogues.get(game);
  if (!answer) {
    answer = call('GET', `/api/rules/${game}`);
    catalogues.set(game, answer);
    answer.catch(() => catalogues.delete(game));
  }
  return answer;
}
