/**
 * Sends one game's moves in order, each exactly once. One request is under way at a time, and
 * what is clicked meanwhile goes together in the next. Each names the version that it follows, so
 * a request that is repeated after a lost reply is refused rather than applied again.
 */
import { HUGE_BOARD } from './board.js';
import { get, isRefusal, post } from './server.js';
import { applyChanges, hasEnded } from './state.js';
import { settings } from './storage.js';

/** @import { Move, State } from '../api.js' */

const MAX_BATCH = 100;

/**
 * Whether `after` is what `moves` made of `before`, rather than the work of another tab.
 * @param {State} before
 * @param {Move[]} moves
 * @param {State} after
 */
function wereApplied(before, moves, after) {
  const { action, row, col } = moves[moves.length - 1];
  if (action === 'hint') return after.hintsLeft < before.hintsLeft;
  const last = after.lastMove;
  const isLast = last?.action === action && last.row === row && last.col === col;
  return isLast && after.version === before.version + moves.length;
}

export class MoveQueue {
  /**
   * Not yet acknowledged, the oldest first.
   * @type {Move[]}
   */
  pending = [];
  #isSending = true;
  #signal;
  #onChange;
  #onRefusal;

  /**
   * @param {State} state stands in until open() brings the real one
   * @param {AbortSignal} signal abandons the game
   * @param {(before: State, applied: Move[]) => void} onChange
   * @param {(error: unknown) => void} onRefusal the moves that were refused are dropped
   */
  constructor(state, signal, onChange, onRefusal) {
    this.state = state;
    this.#signal = signal;
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
  }

  /** @param {State} state the game, once the server has started or found it */
  open(state) {
    this.#accept(state, []);
    this.#drain();
  }

  /** @param {Move[]} moves */
  add(moves) {
    this.pending.push(...moves);
    if (!this.#isSending) this.#drain();
  }

  async #drain() {
    this.#isSending = true;
    while (this.pending.length && !this.#signal.aborted) {
      const hintAt = this.pending.findIndex((move) => move.action === 'hint');
      const moves = this.pending.slice(0, Math.min(MAX_BATCH, hintAt < 0 ? Infinity : hintAt || 1));
      try {
        await this.#send(moves);
      } catch (error) {
        if (this.#signal.aborted) return;
        this.pending.splice(0, moves.length);
        this.#onRefusal(error);
      }
    }
    this.#isSending = false;
  }

  /** @param {Move[]} moves one hint, or any number of other moves */
  async #send(moves) {
    const before = this.state;
    const { gameId, version, rows, cols, status } = before;
    const { action, ...fields } = moves[0];
    const request = {
      gameId,
      version,
      view: rows * cols > HUGE_BOARD && status === 'playing' ? 'changes' : undefined,
      explain: action === 'hint' ? settings.explain : undefined,
      ...(moves.length > 1 ? { moves } : fields),
    };
    try {
      const after = await post(moves.length > 1 ? 'moves' : action, request, this.#signal);
      after.board ??= applyChanges(before.board, after.changes);
      this.#accept(after, moves);
    } catch (error) {
      if (!isRefusal(error, 'version_conflict')) throw error;
      const after = await get('state', { gameId }, this.#signal);
      this.#accept(after, wereApplied(before, moves, after) ? moves : []);
    }
  }

  /**
   * @param {State} after
   * @param {Move[]} applied
   */
  #accept(after, applied) {
    const before = this.state;
    this.state = after;
    this.pending.splice(0, hasEnded(after) ? Infinity : applied.length);
    this.#onChange(before, applied);
  }
}
