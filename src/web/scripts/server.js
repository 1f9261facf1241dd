/** Requests to the API. URLs are relative, so the page works under any path. */
import { language, say } from './language.js';
import { showOutage, showToast } from './notices.js';

const TIMEOUT_MS = 15000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/** The server's final no. `message` is for the player. */
export class Refusal extends Error {
  /** @param {{code?: string, message?: string}} problem */
  constructor(problem) {
    super(problem.message ?? say('failed'));
    this.code = problem.code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

/** @param {unknown} error */
export function reportFailure(error) {
  if (error instanceof Refusal) showToast(`⚠️ ${error.message}`);
  else if (!(error instanceof DOMException && error.name === 'AbortError')) {
    showToast(say('failed'));
    console.error(error);
  }
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} route
 * @param {Record<string, any>} fields
 */
export const apiUrl = (route, fields) =>
  `api/game/${route}?${new URLSearchParams({ ...fields, lang: language })}`;

/**
 * Tries until the server gives an answer, or `signal` aborts. Meanwhile a notice shows.
 * @param {string} url
 * @param {RequestInit} options
 * @param {AbortSignal} [signal]
 */
async function persist(url, options, signal) {
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LONGEST_RETRY_MS)) {
    signal?.throwIfAborted();
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) })
      .catch(() => null);
    const reply = await response?.json().catch(() => null);
    signal?.throwIfAborted();

    const status = response?.status ?? 0;
    if (reply && status !== 429 && status <= 500) {
      showOutage('');
      if (status === 200) return reply;
      throw new Refusal(reply);
    }
    showOutage(reply?.code ? `⏳ ${reply.message}` : say('offline'));
    await sleep(Math.max(pause, 1000 * Number(response?.headers.get('Retry-After')) || 0));
  }
}

/**
 * @param {string} route
 * @param {Record<string, any>} fields
 * @param {AbortSignal} [signal]
 */
export const get = (route, fields, signal) => persist(apiUrl(route, fields), {}, signal);

/**
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export function post(route, fields, signal) {
  const headers = { 'Content-Type': 'application/json' };
  const body = JSON.stringify({ ...fields, lang: language });
  return persist(`api/game/${route}`, { method: 'POST', headers, body }, signal);
}
