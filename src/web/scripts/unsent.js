/** Clicks that the server has yet to confirm. They are stored, so that they outlive the tab. */
import { countApplied } from '../../client/game.js';
import { loadObject, updateObject } from './storage.js';

/** @import { Move, OwnState } from '../api.js' */

export const UNSENT_KEY = 'mine_unsent';

/** @param {{state: OwnState, pending: Move[]}} game */
export function storeUnsent({ state: { gameId, version, board, score }, pending: moves }) {
  // If a hint's reply is lost, its reason and its price follow from the position before it.
  const before = moves[0]?.action === 'hint' ? { board, score } : undefined;
  updateObject(UNSENT_KEY, { [gameId]: moves.length ? { version, moves, before } : undefined });
}

/**
 * Returns the stored moves that `state` lacks, and those that made it what it is.
 * @param {OwnState} state
 * @returns {{unsent: Move[], applied: Move[], before?: Pick<OwnState, 'board' | 'score'>}}
 */
export function loadUnsent(state) {
  const { version, moves: stored, before } = loadObject(UNSENT_KEY)[state.gameId] ?? {};
  if (!Array.isArray(stored)) return { unsent: [], applied: [] };
  // Damaged data would break the drawing of the board, at every visit.
  const moves = stored.filter(
    (move) => move?.action === 'hint' || state.board[move?.row]?.[move.col],
  );
  const count = countApplied(state, version, moves);
  // If play has gone on elsewhere, they may have been played. A second hint or chord would do harm.
  const isSure = count || state.version === version;
  const unsent = moves.slice(count).filter((move) => isSure || !/hint|chord/.test(move.action));
  return { unsent, applied: moves.slice(0, count), before };
}
