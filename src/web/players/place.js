/** The result's line that says where a win stands, or why it does not count. */
import { byId, create } from '../scripts/dom.js';
import { formatTime } from '../scripts/format.js';
import { linkTo } from '../scripts/navigation.js';
import { server } from '../scripts/server.js';
import { account, hasAccounts, withAccount } from './account.js';
import { PERIODS, sayPlayers } from './words.js';

/** @import { State } from '../api.js' */

/** @type {() => (Node | string)[]} */
let writePlace = () => [];

export const showPlace = () => byId('place').replaceChildren(...writePlace());

/**
 * Why the win is on no leaderboard or, where there are none, why it is no record.
 * @param {State} win
 */
function reasonUncounted({ leaderboard, accountId, noRecord, ranked }) {
  if (!hasAccounts()) return noRecord;
  if (!ranked) return 'unranked';
  if (accountId !== account?.accountId || !accountId) return 'notOwned';
  return leaderboard?.reason ?? (noRecord === 'list_full' ? undefined : noRecord);
}

/**
 * The longest period in which this win is the player's best; or else the best of all time.
 * @param {State} win
 * @param {AbortSignal} signal
 */
async function findPlace({ difficulty, noGuess, watchId }, signal) {
  const board = /** @type {{}} */ ({ difficulty, noGuess, limit: 1 });
  const pages = await Promise.all(
    PERIODS.map((period) => server.get('leaderboard', { ...board, period }, { signal })),
  );
  const index = pages.findIndex(({ you }) => you?.watchId === watchId);
  const { you, total } = pages[index] ?? pages[0];
  const period = PERIODS[index] ?? 'all';
  const href = linkTo({ leaderboard: `${difficulty}`, noGuess: `${noGuess}`, period, around: '' });
  return () => {
    if (!you) return [];
    const place = sayPlayers('standing', sayPlayers(period), you.rank, total);
    const note = index < 0 ? sayPlayers('bestStays', formatTime(you.timeMs)) : '';
    return [note, create('a', { href }, place)];
  };
}

/**
 * Call when a game has ended.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function presentPlace(state, signal) {
  const reason = reasonUncounted(state);
  const isShown = state.status === 'won' && !state.challengeId && (reason || hasAccounts());
  const refusal = hasAccounts() ? 'uncounted' : 'unrecorded';
  byId('place').hidden = !isShown;
  writePlace = () => (isShown && reason ? [sayPlayers(refusal, sayPlayers(reason))] : []);
  if (!isShown || reason) return;
  writePlace = await withAccount(() => findPlace(state, signal));
  showPlace();
}
