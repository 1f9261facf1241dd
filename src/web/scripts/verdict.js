/** Asks the solver whether a loss could have been avoided. */
import { Refusal } from '../../client/client.js';
import { applyChanges } from '../../client/game.js';
import { toPercent } from './format.js';
import { say } from './language.js';
import { server } from './server.js';
import { blankState } from './state.js';

/** @import { Position, Replay } from '../api.js' */
/** @typedef {{write: () => string, safe: Position[]}} Verdict */

/**
 * The board after the first `count` moves.
 * @param {Replay} replay
 * @param {number} count
 */
export const boardAfter = (replay, count) =>
  applyChanges(blankState(replay).board, replay.moves.slice(0, count).flatMap((m) => m.changes));

/**
 * Judges the position before the losing move. Null if no mine was hit.
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict | null>}
 */
export async function judgeLoss(replay, signal) {
  const hit = replay.moves.at(-1)?.changes.find(([, , symbol]) => symbol === 'X');
  if (!hit) return null;
  const [row, col] = hit;
  const board = boardAfter(replay, replay.moves.length - 1);
  try {
    const { mines } = replay;
    const { safe, probabilities } = await server.post('analyze', { board, mines }, { signal });
    if (safe.length) {
      const distance = (/** @type {Position} */ cell) => Math.hypot(cell.row - row, cell.col - col);
      const nearest = safe.reduce((one, other) => (distance(other) < distance(one) ? other : one));
      return { write: () => say('hadSafeCell', nearest.row + 1, nearest.col + 1), safe };
    }
    const taken = toPercent(probabilities[row][col] ?? 1);
    let lowest = 1;
    for (const probability of probabilities.flat()) lowest = Math.min(lowest, probability ?? 1);
    const phrase = taken === 100 ? 'wasCertain' : 'wasForced';
    return { write: () => say(phrase, taken, toPercent(lowest)), safe };
  } catch (error) {
    if (error instanceof Refusal) return { write: () => say('noVerdict'), safe: [] };
    throw error;
  }
}
