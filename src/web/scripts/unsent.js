/** Clicks that the server has yet to confirm. They are stored, so that they outlive the tab. */
import { countApplied } from '../../client/game.js';
import { loadObject, updateObject } from './storage.js';

/** @import { Move, OwnState } from '../api.js' */

export const UNSENT_KEY = 'mine_unsent';

/** @param {{state: OwnState, pending: Move[]}} game */
export function storeUnsent({ state: { gameId, version }, pending: moves }) {
  updateObject(UNSENT_KEY, { [gameId]: moves.length ? { version, moves } : undefined });
}

/**
 * Returns the stored moves that `state` lacks, and whether any of the others made it what it is.
 * @param {OwnState} state
 * @returns {{unsent: Move[], isOwnWork: boolean}}
 */
export function loadUnsent(state) {
  const { version, moves: stored } = loadObject(UNSENT_KEY)[state.gameId] ?? {};
  if (!Array.isArray(stored)) return { unsent: [], isOwnWork: false };
  // Damaged data would break the drawing of the board, at every visit.
  const moves = stored.filter(
    (move) => move?.action === 'hint' || state.board[move?.row]?.[move.col],
  );
  const applied = countApplied(state, version, moves);
  // If play has gone on elsewhere, they may have been played. A second hint or chord would do harm.
  const isSure = applied || state.version === version;
  const unsent = moves.slice(applied).filter((move) => isSure || !/hint|chord/.test(move.action));
  return { unsent, isOwnWork: applied > 0 };
}
