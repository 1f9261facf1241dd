/** Requests to the API, tried again for as long as that is safe and might help. */
import { readEvents } from './events.js';

/** @import { Event, Fields, OwnState, Problem, Reply, Route, Stream } from './api.js' */

/**
 * Why a request is taking long. `problem` is the server's, with 'refused'.
 * @typedef {{reason: 'slow' | 'unreachable' | 'refused', problem?: Problem}} Wait
 */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {string} [token] in place of the client's
 * @property {number} [patienceMs] in place of the client's; 0 tries once
 * @property {boolean} [isQuiet] keeps this request from `onWait`
 */

/**
 * Takes in a reply. Each call of `onData` starts the timeout anew.
 * @template T
 * @typedef {(response: Response, onData: () => void) => T | Promise<T>} Reader
 */

const SLOW_MS = 3000;
const TIMEOUT_MS = 15000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const RECONNECT_MS = 1000;
/** A 500 is a bug in the server, which waiting is not likely to mend. */
const TRIES_AFTER_BUG = 3;
/** Sent twice, these would take effect twice, unless they name a `version`. */
const UNREPEATABLE = /^(dig|flag|chord|hint|resign|moves|guess|accounts|challenges)$/;

/** The server's no. Act on `code`, and show `problem.message` to the player. */
export class Refusal extends Error {
  /**
   * @param {Problem} problem
   * @param {boolean} [isAfterFailure] an earlier try failed, and may have taken effect
   */
  constructor(problem, isAfterFailure = false) {
    super(problem.detail);
    this.code = problem.code;
    this.problem = problem;
    this.isAfterFailure = isAfterFailure;
  }
}

/** No answer came. The request may or may not have taken effect. */
export class Unreachable extends Error {}

/**
 * @param {unknown} error
 * @param {Problem['code'][]} codes
 */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.code);

/**
 * Runs `action` when `signal` aborts. Returns the function that calls this off.
 * @param {AbortSignal | undefined} signal
 * @param {() => void} action
 */
export function onAbort(signal, action) {
  signal?.addEventListener('abort', action);
  return () => signal?.removeEventListener('abort', action);
}

/**
 * @param {number} ms
 * @param {AbortSignal} [signal] ends the sleep with its reason
 */
export async function sleep(ms, signal) {
  signal?.throwIfAborted();
  await new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      callOff();
      resolve(null);
    };
    const timer = setTimeout(wake, ms);
    const callOff = onAbort(signal, wake);
  });
  signal?.throwIfAborted();
}

/** @param {Response} response */
const readJson = async (response) => (response.status === 204 ? undefined : response.json());

/**
 * A reply in another format could not be read, and so would be asked for again and again.
 * @param {unknown} fields
 */
function requireJson(fields) {
  const { format } = Object(fields);
  if (format && format !== 'json') throw new TypeError('Only download() takes a format.');
}

/**
 * For a reply that may be large: calls `onData` as each part of it arrives.
 * @param {Response} response
 * @param {() => void} onData
 */
function watchBody(response, onData) {
  if (response.status === 204) return response;
  const watcher = new TransformStream({
    transform(chunk, body) {
      onData();
      body.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(watcher), response);
}

export class Client {
  /** @type {Map<object, Wait>} */
  #waits = new Map();
  #root;
  #patienceMs;
  #onWait;

  /**
   * @param {string} url the server's; '.' in a page that it serves
   * @param {object} [options]
   * @param {string} [options.token] an account's or the admin's
   * @param {string} [options.language] of the server's messages, as in Accept-Language
   * @param {number} [options.patienceMs] for how long a request is tried again
   * @param {(wait: Wait | undefined) => void} [options.onWait] gets undefined when all is well
   */
  constructor(url, { token, language, patienceMs = 30000, onWait } = {}) {
    this.token = token;
    this.language = language;
    this.#root = `${url.replace(/\/$/, '')}/api/game/`;
    this.#patienceMs = patienceMs;
    this.#onWait = onWait;
  }

  /**
   * @template {Route<'get'>} R
   * @param {R} route
   * @param {Fields<'get', R>} [fields]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<'get', R>>}
   */
  async get(route, fields, options) {
    requireJson(fields);
    return this.#request(this.url(route, fields), {}, options, (response, onData) =>
      readJson(watchBody(response, onData)),
    );
  }

  /**
   * @template {Exclude<Route<'post'>, 'import'>} R
   * @param {R} route
   * @param {Fields<'post', R>} [fields]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<'post', R>>}
   */
  async post(route, fields, options) {
    requireJson(fields);
    const headers = { 'Content-Type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify(fields ?? {}) };
    const isRepeatable = !UNREPEATABLE.test(route) || Number.isInteger(Object(fields).version);
    return this.#request(this.url(route), request, options, readJson, isRepeatable);
  }

  /**
   * @template {Route<'delete'>} R
   * @param {R} route
   * @param {Fields<'delete', R>} [fields]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<'delete', R>>}
   */
  delete(route, fields, options) {
    return this.#request(this.url(route, fields), { method: 'DELETE' }, options, readJson);
  }

  /**
   * Gets a reply that is not JSON, as `format` asks for.
   * @template {Route<'get'>} R
   * @param {R} route
   * @param {Fields<'get', R>} [fields]
   * @param {CallOptions} [options]
   */
  download(route, fields, options) {
    return this.#request(this.url(route, fields), {}, options, (response, onData) =>
      watchBody(response, onData).blob(),
    );
  }

  /**
   * Starts Minesweeper, whatever the server's default game.
   * @param {Omit<Fields<'post', 'start'>, 'game'>} [fields]
   * @param {CallOptions} [options]
   */
  start(fields, options) {
    const started = this.post('start', { game: 'minesweeper', ...fields }, options);
    return /** @type {Promise<OwnState>} */ (started);
  }

  /**
   * Starts a game from a board file.
   * @param {string | Blob | ArrayBuffer | ArrayBufferView} file
   * @param {Fields<'post', 'import'>} [fields]
   * @param {CallOptions} [options]
   * @returns {Promise<OwnState>}
   */
  async import(file, fields, options) {
    requireJson(fields);
    const request = { method: 'POST', body: /** @type {BodyInit} */ (file) };
    return this.#request(this.url('import', fields), request, options, readJson);
  }

  /**
   * Reads a Minesweeper game, to go on with it.
   * @param {string} gameId
   * @param {CallOptions} [options]
   */
  resume(gameId, options) {
    return /** @type {Promise<OwnState>} */ (this.get('state', { gameId }, options));
  }

  /**
   * Yields each event, connecting again after a break, until the server has no more to say.
   * @template {Stream} R
   * @param {R} route
   * @param {Fields<'get', R>} fields
   * @param {CallOptions & {onBreak?: () => void}} [options] `onBreak` is called after each break
   * @returns {AsyncGenerator<Event<R>, void>}
   */
  async *events(route, fields, options = {}) {
    const { signal } = options;
    /** @type {Record<string, string>} */
    const headers = {};
    for (;;) {
      // Without no-store, a browser's cache may make one stream wait for another at the same URL.
      const request = { headers, cache: /** @type {const} */ ('no-store') };
      const response = await this.#request(this.url(route, fields), request, options, (r) => r);
      if (response.status === 204 || !response.body) return;
      const reader = response.body.getReader();
      const hangUp = () => reader.cancel().catch(() => {});
      const callOff = onAbort(signal, hangUp);
      try {
        signal?.throwIfAborted();
        for await (const { id, data } of readEvents(reader, hangUp)) {
          signal?.throwIfAborted();
          if (id) headers['Last-Event-ID'] = id;
          const event = JSON.parse(data);
          yield event;
          if (event.status === 'won' || event.status === 'lost') return;
        }
      } finally {
        callOff();
        hangUp();
      }
      options.onBreak?.();
      await sleep(RECONNECT_MS, signal);
    }
  }

  /**
   * @param {string} route
   * @param {unknown} [fields] those that are null or undefined are left out
   */
  url(route, fields) {
    const given = Object.entries(fields ?? {}).filter(([, value]) => (value ?? null) !== null);
    return this.#root + route + (given.length ? `?${new URLSearchParams(given)}` : '');
  }

  /**
   * @template T
   * @param {string} url
   * @param {RequestInit} request
   * @param {CallOptions | undefined} options
   * @param {Reader<T>} read
   * @returns {Promise<T>}
   */
  async #request(url, request, options, read, isRepeatable = true) {
    const { signal, isQuiet, token = this.token, patienceMs = this.#patienceMs } = options ?? {};
    const headers = new Headers(request.headers);
    if (token) headers.set('Authorization', `Bearer ${token}`);
    const deadline = Date.now() + patienceMs;
    const report = (/** @type {Wait | undefined} */ wait) => isQuiet || this.#report(request, wait);
    const slow = setTimeout(report, SLOW_MS, { reason: 'slow' });
    try {
      for (let backOff = FIRST_RETRY_MS, bugs = 0, hasFailed = false; ; backOff *= 2) {
        if (this.language) headers.set('Accept-Language', this.language);
        const outcome = await tryOnce(url, { ...request, headers }, signal, read);
        signal?.throwIfAborted();
        if ('reply' in outcome) return outcome.reply;

        const { problem, status = 0, retryAfterMs = 0, cause } = outcome;
        const pause = Math.max(retryAfterMs, Math.min(backOff, LONGEST_RETRY_MS));
        const isPassing = !problem || status > 500 || (status === 500 && ++bugs < TRIES_AFTER_BUG);
        const mayRetry = status === 429 || (isPassing && isRepeatable);
        if (!mayRetry || Date.now() + pause > deadline) {
          if (problem) throw new Refusal(problem, hasFailed);
          throw new Unreachable(`No answer came${status ? `, only a ${status}` : ''}.`, { cause });
        }
        hasFailed ||= status !== 429;
        clearTimeout(slow);
        report({ reason: problem ? 'refused' : 'unreachable', problem });
        await sleep(pause, signal);
      }
    } finally {
      clearTimeout(slow);
      report(undefined);
    }
  }

  /**
   * @param {object} request
   * @param {Wait} [wait]
   */
  #report(request, wait) {
    if (wait) this.#waits.set(request, wait);
    else if (!this.#waits.delete(request)) return;
    this.#onWait?.([...this.#waits.values()].pop());
  }
}

/**
 * What is neither a whole reply nor a refusal, such as a proxy's error page, is no answer.
 * @template T
 * @param {string} url
 * @param {RequestInit} request
 * @param {AbortSignal | undefined} signal
 * @param {Reader<T>} read
 * @returns {Promise<{reply: T} | {problem?: Problem, status?: number, retryAfterMs?: number,
 *                                 cause?: unknown}>}
 */
async function tryOnce(url, request, signal, read) {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  let timeout = setTimeout(giveUp, TIMEOUT_MS);
  const waitOn = () => {
    clearTimeout(timeout);
    timeout = setTimeout(giveUp, TIMEOUT_MS);
  };
  const callOff = onAbort(signal, giveUp);
  try {
    const response = await fetch(url, { ...request, signal: attempt.signal });
    if (response.ok) return { reply: await read(response, waitOn) };
    const { status, headers } = response;
    const body = await response.json().catch(() => null);
    if (typeof body?.code !== 'string') return { status };
    const retryAfterMs = 1000 * Number(headers.get('Retry-After')) || 0;
    return { problem: { ...body, status }, status, retryAfterMs };
  } catch (cause) {
    return { cause };
  } finally {
    clearTimeout(timeout);
    callOff();
  }
}
