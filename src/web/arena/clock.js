/** The time by the server's clock. The device's own may be wrong, or be set in mid-race. */
import { sleep } from '../../client/client.js';
import { formatClock } from '../scripts/format.js';
import { language } from '../scripts/language.js';

const HOUR_SECONDS = 3600;

/** The server's time when this page was loaded. */
let serverOrigin = 0;

/**
 * A reply is always somewhat late, so the latest time that any has implied is the best.
 * @param {{now: string}} reply
 */
export function noteServerTime({ now }) {
  serverOrigin = Math.max(serverOrigin, Date.parse(now) - performance.now());
}

/** @param {string | null} [time] */
export const msUntil = (time) => Date.parse(`${time}`) - serverOrigin - performance.now();

/** @param {string | null} [time] */
export const secondsUntil = (time) => Math.max(0, Math.ceil(msUntil(time) / 1000));

/**
 * Waits until the seconds that are left next change.
 * @param {string | null | undefined} time
 * @param {AbortSignal} signal
 */
export const nextSecond = (time, signal) =>
  sleep(msUntil(time) > 0 ? (msUntil(time) % 1000) + 1 : 1000, signal);

/** @param {number} total seconds, which are rounded down to the largest unit that fits */
export function formatSpan(total) {
  const units = { day: 24 * HOUR_SECONDS, hour: HOUR_SECONDS, minute: 60 };
  const [unit, size] = Object.entries(units).find(([, each]) => each <= total) ?? ['second', 1];
  return Math.floor(total / size).toLocaleString(language, {
    style: 'unit',
    unit,
    unitDisplay: 'long',
  });
}

/** @param {string | null} time */
export function formatTimeLeft(time) {
  const left = secondsUntil(time);
  const hours = Math.floor(left / HOUR_SECONDS);
  if (hours >= 48) return formatSpan(left);
  return (hours ? `${hours}:` : '') + formatClock(left % HOUR_SECONDS);
}
