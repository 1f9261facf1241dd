/** Requests to the API. URLs are relative, so the page works under any path. */
import { language, say } from './language.js';
import { showOutage, showToast } from './notices.js';

const SLOW_MS = 3000;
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
export const apiUrl = (route, fields) => `api/game/${route}?${new URLSearchParams(fields)}`;

/**
 * One try. The status is 0 if no reply came, and the body null unless it came whole, as JSON.
 * @param {string} url
 * @param {RequestInit} options
 */
async function tryOnce(url, options) {
  const slow = setTimeout(() => showOutage(say('waiting')), SLOW_MS);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  // Unlike the field `lang`, the header may name a language that the server lacks.
  const headers = { ...options.headers, 'Accept-Language': `${language}, en;q=0.5` };
  const response = await fetch(url, { ...options, headers, signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  clearTimeout(slow);
  const retryAfterMs = 1000 * Number(response?.headers.get('Retry-After')) || 0;
  return { status: response?.status ?? 0, body, retryAfterMs };
}

/**
 * Tries until the server gives an answer, or `signal` aborts. Meanwhile a notice shows.
 * @param {string} url
 * @param {RequestInit} options
 * @param {AbortSignal} [signal]
 */
async function persist(url, options, signal) {
  try {
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LONGEST_RETRY_MS)) {
      signal?.throwIfAborted();
      const { status, body, retryAfterMs } = await tryOnce(url, options);
      signal?.throwIfAborted();
      if (body && status === 200) return body;
      if (body && status !== 429 && status <= 500) throw new Refusal(body);
      showOutage(body?.code ? `⏳ ${body.message}` : say('offline'));
      await sleep(Math.max(pause, retryAfterMs));
    }
  } finally {
    showOutage('');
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
  const body = JSON.stringify(fields);
  return persist(`api/game/${route}`, { method: 'POST', headers, body }, signal);
}
