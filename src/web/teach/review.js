/** The server's review of an ended game, and its sum in plain words. */
import { create } from '../scripts/dom.js';
import { toPercent } from '../scripts/format.js';
import { server } from '../scripts/server.js';
import { sayTeach } from './words.js';

/** @typedef {import('../api.js').Schemas['Review']} Review */
/** @typedef {Review['moves'][number]} GradedMove */

/**
 * @param {import('../api.js').State} state
 * @param {AbortSignal} signal
 */
export const fetchReview = ({ watchId }, signal) => server.get('review', { watchId }, { signal });

/** @param {number} luck */
const formatLuck = (luck) => `${luck < 0.01 ? '<1' : toPercent(luck)}%`;

/**
 * Always five lines, so that nothing moves when the review arrives.
 * @param {Review} [review]
 */
export function drawReview(review) {
  // A move that could not be judged may have been a guess, so the luck is then not known.
  const last = review?.counts.unknown ? 'unknown' : 'luck';
  const lines = /** @type {const} */ (['safe', 'forced', 'needless', 'blunder', last]).map((key) => {
    const value = review && (key === 'luck' ? formatLuck(review.luck) : review.counts[key]);
    return create('p', {}, `${sayTeach(key)} `, create('b', {}, `${value ?? '–'}`));
  });
  return create('div', { class: 'review' }, ...lines);
}
