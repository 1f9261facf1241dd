/** Asks the solver whether a loss could have been avoided. */
import { Refusal } from '../../client/client.js';
import { applyChanges } from '../../client/game.js';
import { fetchReview } from '../teach/review.js';
import { isClosedIn, targetsOf } from './board.js';
import { toPercent } from './format.js';
import { say } from './language.js';
import { features, server } from './server.js';
import { blankState } from './state.js';

/** @import { Move, Position, Replay } from '../api.js' */
/** @typedef {{write: () => string, safe: Position[]}} Verdict */

/**
 * The board after the first `count` moves.
 * @param {Replay} replay
 * @param {number} count
 */
export const boardAfter = (replay, count) =>
  applyChanges(blankState(replay).board, replay.moves.slice(0, count).flatMap((m) => m.changes));

/**
 * Null if the position is too hard, or the server offers no analysis.
 * @param {Pick<Replay, 'board' | 'mines'>} position
 * @param {AbortSignal} signal
 */
export async function analyse({ board, mines }, signal) {
  if (features.analysis === false) return null;
  try {
    return await server.post('analyze', { board, mines }, { signal });
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * @param {Position[]} safe the cells known to have been safe, the nearest first
 * @param {number} risk
 * @param {number} lowest risk on the board
 * @returns {Verdict}
 */
function verdictOf(safe, risk, lowest) {
  const write = () =>
    safe[0]
      ? say('hadSafeCell', safe[0].row + 1, safe[0].col + 1)
      : say(risk === 1 ? 'wasCertain' : 'wasForced', toPercent(risk), toPercent(lowest));
  return { write, safe };
}

/**
 * Judges the position before the losing move. Null if no mine was hit.
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict | null>}
 */
export async function judgeLoss(replay, signal) {
  const last = replay.moves.at(-1);
  const hit = last?.changes.find(([, , symbol]) => symbol === 'X');
  if (!last || !hit) return null;
  const [row, col] = hit;
  const board = boardAfter(replay, replay.moves.length - 1);
  const analysis = await analyse({ ...replay, board }, signal);
  if (analysis) {
    const { safe, probabilities } = analysis;
    const distance = (/** @type {Position} */ cell) => Math.hypot(cell.row - row, cell.col - col);
    let lowest = 1;
    for (const probability of probabilities.flat()) lowest = Math.min(lowest, probability ?? 1);
    safe.sort((one, other) => distance(one) - distance(other));
    // As in the review, a chord is as risky as the worst cell that it opens.
    const targets = targetsOf(/** @type {Move} */ (last));
    const opened = targets.filter((cell) => isClosedIn({ board }, cell));
    const risks = opened.map((cell) => probabilities[cell.row][cell.col] ?? 1);
    return verdictOf(safe, Math.max(...risks), lowest);
  }
  // The review needs no analysis, but names only one safe cell.
  const { risk, leastRisk, better } = (await fetchReview(replay, signal)).moves.at(-1) ?? {};
  if (!risk) return { write: () => say('noVerdict'), safe: [] };
  return verdictOf(better && !leastRisk ? [better] : [], risk, leastRisk ?? 0);
}
