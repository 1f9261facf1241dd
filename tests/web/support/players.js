/** Accounts and their games, made without the page. */
import { Client } from '../../../src/client/client.js';
import { daemon } from './session.js';

export const ADMIN_TOKEN = 'a-secret-of-some-length';

/** A test wins faster than a person could, and makes many requests. */
export const QUICK_WINS = ['--web-fonts', 'off', '--max-record-speed', '1e9', '--rate-limit', '0'];

/**
 * Returns the account with a client of its own, and the `storage` of a browser that has it.
 * @param {string} [name]
 * @param {string} [adminToken]
 */
export async function makePlayer(name, server = daemon, adminToken) {
  const made = await new Client(server.url, { token: adminToken }).post('accounts', { name });
  const { token, accountId } = made;
  const api = new Client(server.url, { token });
  return { ...made, api, storage: { mine_account: { token, accountId, name } } };
}

/** Wins an easy no-guess game that counts, and returns its state. */
export async function winAs({ api }) {
  let state = await api.start({ noGuess: true });
  const { gameId, mines } = state;
  for (let safe = [{ row: 4, col: 4 }]; ; ) {
    const moves = safe.map(({ row, col }) => ({ action: 'dig', row, col }));
    state = await api.post('moves', { gameId, moves });
    if (state.status === 'won') return state.leaderboard.counted ? state : winAs({ api });
    ({ safe } = await api.post('analyze', { board: state.board, mines }));
  }
}

/** Leaves a game in play after one dig, and returns its state. */
export async function beginAs({ api }) {
  const { gameId } = await api.start({ difficulty: 'expert' });
  return api.post('dig', { gameId, row: 4, col: 4 });
}
