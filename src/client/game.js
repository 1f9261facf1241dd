/**
 * Sends one game's moves in order, and none twice. One request is under way at a time, and the
 * moves made meanwhile go together in the next. Each request names the version that it follows, so
 * one that is repeated after a lost reply is refused rather than applied again.
 */
import { isRefusal, Refusal } from './client.js';

/** @import { Move, OwnState, Schemas } from './api.js' */
/** @import { CallOptions, Client } from './client.js' */

const MAX_BATCH = 100;
/** Past this many cells, replies carry the changes in place of the board. */
export const HUGE_BOARD = 2500;

/** @param {{status: string}} state */
export const hasEnded = ({ status }) => status === 'won' || status === 'lost';

/**
 * @param {string[]} board
 * @param {Schemas['Changes']} changes
 */
export function applyChanges(board, changes) {
  /** @type {string[][]} */
  const changed = [];
  for (const [row, col, symbol] of changes) (changed[row] ??= [...board[row]])[col] = symbol;
  return board.map((line, row) => changed[row]?.join('') ?? line);
}

/**
 * How many of the moves that were sent at `version` have led to `state`: none, if it is the work
 * of someone else.
 * @param {OwnState} state
 * @param {number} version
 * @param {Move[]} moves
 */
export function countApplied({ lastMove, version: reached }, version, moves) {
  const move = moves[reached - version - 1];
  if (!move || move.action !== lastMove?.action) return 0;
  const isSameCell = Number(move.row) === lastMove.row && Number(move.col) === lastMove.col;
  return isSameCell || move.row === undefined ? reached - version : 0;
}

export class Game {
  /**
   * The moves that the server has yet to confirm, the oldest first.
   * @type {Move[]}
   */
  pending = [];
  /** How many of those may have reached the server, though no reply has said so. */
  #doubtful = 0;
  /** @type {Promise<OwnState> | null} */
  #sending = null;
  #client;
  #options;

  /**
   * @param {Client} client
   * @param {OwnState} state from the client's start(), import() or resume()
   * @param {CallOptions & {onChange?: (before: OwnState, applied: Move[]) => void}} [options]
   *   `onChange` is called whenever `state` is replaced or pending moves are dropped
   */
  constructor(client, state, options = {}) {
    /** As the server last told it, always with its board. */
    this.state = state;
    this.#client = client;
    this.#options = options;
  }

  /**
   * Queues moves, and resolves once none is pending. If the server refuses a request, its moves are
   * dropped, the rest are sent, and then this rejects. If the server fails to answer, this rejects
   * and the moves stay pending for the next call.
   * @param {Move[]} moves
   */
  play(...moves) {
    this.pending.push(...moves);
    return (this.#sending ??= this.#drain());
  }

  /**
   * Catches up with what was done elsewhere. Moves under way do that by themselves.
   * @param {CallOptions} [options]
   */
  async refresh(options) {
    const state = await this.#client.resume(this.state.gameId, { ...this.#options, ...options });
    if (!this.pending.length && state.version >= this.state.version) this.#accept(state, 0);
    return this.state;
  }

  async #drain() {
    let refusal;
    try {
      // Lets the caller add to the first batch, and play() note the promise before it is cleared.
      await null;
      while (this.pending.length) {
        // A hint or a resignation cannot be part of a batch.
        const loneAt = this.pending.findIndex((move) => move.row === undefined);
        const count =
          this.#doubtful || Math.min(MAX_BATCH, loneAt < 0 ? this.pending.length : loneAt || 1);
        try {
          await this.#send(this.pending.slice(0, count));
        } catch (error) {
          const status = error instanceof Refusal ? error.problem.status : 500;
          if (status >= 500 || status === 429) throw error;
          refusal ??= error;
          this.pending.splice(0, count);
          this.#accept(this.state, 0);
        }
      }
    } finally {
      this.#sending = null;
    }
    if (refusal) throw refusal;
    return this.state;
  }

  /** @param {Move[]} moves */
  async #send(moves) {
    const { gameId, version, rows, cols, status, board, hintsLeft } = this.state;
    const { action, ...fields } = moves[0];
    const isBatch = moves.length > 1;
    const view = rows * cols > HUGE_BOARD && status === 'playing' ? 'changes' : undefined;
    /** @type {any} */
    const request = { gameId, version, view, ...(isBatch ? { moves } : fields) };
    let after, applied;
    try {
      const route = isBatch ? 'moves' : action;
      const { changes = [], ...reply } = await this.#client.post(route, request, this.#options);
      after = { ...reply, gameId, board: reply.board ?? applyChanges(board, changes) };
      applied = after.version - version;
    } catch (error) {
      const mayHaveArrived =
        !(error instanceof Refusal) || error.isAfterFailure || error.problem.status >= 500;
      if (mayHaveArrived) this.#doubtful = moves.length;
      if (!isRefusal(error, 'version_conflict')) throw error;
      after = await this.#client.resume(gameId, this.#options);
      const isHintSpent = action === 'hint' && after.hintsLeft < hintsLeft;
      // Even on a first try: a browser may resend by itself, and so may another tab.
      applied = isHintSpent ? 1 : countApplied(after, version, this.pending);
      // Someone else's moves may have followed these, and so hidden them. To resend could kill.
      const mayBeHidden = this.#doubtful && !applied && after.version - version > moves.length;
      if (mayBeHidden && 'row' in fields && !hasEnded(after)) {
        this.#accept(after, 0);
        throw error;
      }
    }
    this.#accept(after, applied);
  }

  /**
   * @param {OwnState} after
   * @param {number} count of pending moves that it includes
   */
  #accept(after, count) {
    const before = this.state;
    const applied = this.pending.splice(0, count);
    if (hasEnded(after)) this.pending.length = 0;
    this.state = after;
    this.#doubtful = 0;
    this.#options.onChange?.(before, applied);
  }
}
