/** Shows the game that a link names: live while it lasts, and then as a replay. */
import { describeDifficulty, DIFFICULTIES } from './difficulties.js';
import { setText } from './dom.js';
import { resumeGame } from './game.js';
import { say } from './language.js';
import { showToast } from './notices.js';
import { showReplay } from './replay.js';
import { beginScene, renderWatched, screenMode } from './screen.js';
import { apiUrl, get, Refusal, sleep } from './server.js';
import { blankState, current, hasEnded } from './state.js';

/** @import { State } from '../api.js' */

const RECONNECT_MS = 1000;

export function labelBroadcast() {
  const kind = say(screenMode === 'live' ? 'live' : 'replay');
  const parts = [kind, current.player ?? say('anonymous'), describeDifficulty(current)];
  setText('watched', current.watchId ? parts.join(' · ') : '…');
}

/** @param {State} state */
function showLive(state) {
  renderWatched(state);
  labelBroadcast();
}

/**
 * Shows each move until the game ends or the stream breaks.
 * @param {string} watchId
 */
function followEvents(watchId) {
  const events = new EventSource(apiUrl('events', { watchId }));
  return new Promise((resolve) => {
    events.addEventListener('error', resolve);
    events.addEventListener('state', (event) => {
      showLive(JSON.parse(event.data));
      if (hasEnded(current)) resolve(null);
    });
  }).finally(() => events.close());
}

/** @param {string} watchId */
export async function watchGame(watchId) {
  const signal = beginScene('live');
  showLive(blankState(DIFFICULTIES.easy));
  try {
    /** @type {State} */
    let state = await get('state', { watchId }, signal);
    const hadEnded = hasEnded(state);
    if (!state.board) throw new Refusal({ code: 'wrong_game' });
    // Asking for the state after a break tells an outage from a game that has gone.
    while (!hasEnded(state)) {
      showLive(state);
      await followEvents(watchId);
      if (!hasEnded(current)) await sleep(RECONNECT_MS);
      state = await get('state', { watchId }, signal);
    }
    showReplay(await get('replay', { watchId }, signal), hadEnded);
    labelBroadcast();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    history.replaceState(null, '', location.pathname);
    showToast(say('unknownLink'));
    resumeGame();
  }
}
