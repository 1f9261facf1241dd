/** Shows the game that a link names: live while it lasts, and then as a replay. */
import { isRefusal } from '../../client/client.js';
import { hasEnded } from '../../client/game.js';
import { account, ACCOUNT_CHANGED } from '../players/account.js';
import { describeDifficulty, DIFFICULTIES } from './difficulties.js';
import { byId, create, setText } from './dom.js';
import { fitBoard } from './frame.js';
import { onLanguage, say } from './language.js';
import { NAMED } from './names.js';
import { linkTo, navigate } from './navigation.js';
import { raiseNote, showNote } from './notices.js';
import { showReplay } from './replay.js';
import { beginScene, screenMode, showLoading } from './scene.js';
import { renderWatched } from './screen.js';
import { offerRetry, server } from './server.js';
import { blankState, current, forgetStart } from './state.js';
import { followEvents, POLL_MS } from './streams.js';

/** @import { State } from '../api.js' */
/** @typedef {import('../../client/api.js').State} LiveState */

/**
 * Who plays the game that is watched. A replay's own copy of this may be out of date.
 * @type {State['player']}
 */
let watchedPlayer;
/**
 * The account that owns it. The game itself has the name that it began with.
 * @type {import('../api.js').Schemas['Account'] | undefined}
 */
let watchedOwner;

function labelBroadcast() {
  if (screenMode === 'panel' || screenMode === 'play') return;
  const kind = current.paused ? say('paused') : say(screenMode === 'live' ? 'live' : 'replay');
  if (!current.watchId) return setText('watched', '…');
  const owner = [account, watchedOwner].find((each) => each?.accountId === current.accountId);
  const name = owner ? owner.name : watchedPlayer;
  const link = owner ? { href: linkTo({ player: owner.accountId }) } : undefined;
  const who = create(link ? 'a' : 'bdi', link, name ?? say('anonymous'));
  const board = create('span', { class: 'unbroken' }, describeDifficulty(current));
  const label = create('span', {}, `${kind}\xa0· `, who, '\xa0· ', board);
  // A link that was replaced at every move could not keep the focus.
  if (!label.isEqualNode(byId('watched').firstChild)) byId('watched').replaceChildren(label);
}

/** @param {State} state which may repeat a version, with a new name or no longer ranked */
function showLive(state) {
  watchedPlayer = state.player;
  if (!state.ranked) forgetStart();
  showLoading(!state.watchId);
  renderWatched(state);
  labelBroadcast();
}

/**
 * @param {string} watchId
 * @param {AbortSignal} signal
 */
function followGameLive(watchId, signal) {
  /** @type {import('./streams.js').Poll<LiveState>} */
  const poll = {
    read: (options) =>
      /** @type {Promise<LiveState>} */ (server.get('state', { watchId }, options)),
    pauseAfter: (state) => (hasEnded(state) ? 0 : POLL_MS),
  };
  return followEvents('events', { watchId }, poll, showLive, signal);
}

/**
 * Leaves a screen whose link names nothing for the player's own game, with a lasting note.
 * @param {() => string} write
 */
export function leaveDeadLink(write) {
  navigate(linkTo({}), true);
  showNote(write);
  raiseNote();
}

/** @param {string} watchId */
export async function watchGame(watchId) {
  const signal = beginScene('live');
  const leave = () => leaveDeadLink(() => say('unknownLink'));
  showLive(blankState(DIFFICULTIES.easy));
  fitBoard();
  scrollTo(0, 0);
  try {
    const state = await server.get('state', { watchId }, { signal });
    if (state.game !== 'minesweeper') return leave();
    const { accountId } = state;
    if (accountId) {
      const options = { signal, token: '' };
      watchedOwner = await server.get('account', { accountId }, options).catch(() => undefined);
      signal.throwIfAborted();
    }
    if (!hasEnded(state)) {
      showLive(state);
      await followGameLive(watchId, signal);
    }
    const replay = await server.get('replay', { watchId }, { signal });
    watchedPlayer = replay.player;
    showReplay(replay, hasEnded(state));
    labelBroadcast();
    // A label of two lines leaves the board less room.
    fitBoard();
  } catch (error) {
    if (isRefusal(error, 'unknown_game') || !watchId.trim()) leave();
    else offerRetry(error, () => watchGame(watchId), signal);
  }
}

export function bindWatch() {
  onLanguage(labelBroadcast);
  addEventListener(ACCOUNT_CHANGED, labelBroadcast);
  addEventListener(NAMED, (event) => {
    const { watchId, player } = /** @type {CustomEvent<State>} */ (event).detail;
    if (watchId === current.watchId) watchedPlayer = player;
    labelBroadcast();
  });
}
