/** Goes back into an ended game, in a new and unranked one on the same mines. */
import { ignoreEcho } from '../scripts/guard.js';
import { showToast } from '../scripts/notices.js';
import { startGame, startOnServer } from '../scripts/own-game.js';

/**
 * @param {import('../api.js').State} ended
 * @param {number} count of moves to keep; the one that ended the game never is
 */
export function retryFrom({ watchId, rows, cols, mines, version }, count = version) {
  ignoreEcho();
  startGame({
    look: { rows, cols, mines, ranked: false },
    async open(signal) {
      const atVersion = Math.min(count, version - 1);
      const state = await startOnServer({ from: watchId, atVersion }, signal);
      showToast(`${state.message}`);
      return state;
    },
  });
}
