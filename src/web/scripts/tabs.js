/** Which game is this tab's. A tab that has none yet takes the one that the browser last played. */
import { hasEnded } from '../../client/game.js';
import { loadObject, updateObject } from './storage.js';

/** @import { State } from '../api.js' */

const THIS_TAB = `${Math.random()}`;

/**
 * `isSeen` says that the player has been shown how the game ended.
 * @type {{gameId?: string | null, isSeen?: boolean}}
 */
let heldGame = loadObject('mine_game', 'sessionStorage');

/** @returns {typeof heldGame} */
export const tabGame = () => ('gameId' in heldGame ? heldGame : loadObject('mine_game'));

/** @param {string} gameId */
export const isHeld = (gameId) =>
  gameId === tabGame().gameId || Object.values(loadObject('mine_tabs')).includes(gameId);

/** @param {string | null} [gameId] */
const tellOtherTabs = (gameId) => updateObject('mine_tabs', { [THIS_TAB]: gameId ?? undefined });

/** @param {Partial<State>} state of the game that is now this tab's; {} while there is none */
export function holdGame({ gameId, status = 'ready', record }) {
  const isSeen = hasEnded({ status });
  const isLatest = loadObject('mine_game').gameId === tabGame().gameId;
  heldGame = { gameId: gameId ?? null, isSeen };
  // After the end a reload starts a new game, unless there is a record to name.
  const kept = isSeen && !record ? { gameId: null, isSeen: false } : heldGame;
  updateObject('mine_game', kept, 'sessionStorage');
  if (gameId && !isSeen) updateObject('mine_game', { gameId });
  else if (isLatest) updateObject('mine_game', { gameId: null });
  tellOtherTabs(gameId);
}

export function bindTabs() {
  addEventListener('pageshow', () => tellOtherTabs(heldGame.gameId));
  addEventListener('pagehide', () => {
    const { gameId, isSeen } = heldGame;
    tellOtherTabs();
    if (!isSeen && !loadObject('mine_game').gameId) updateObject('mine_game', { gameId });
  });
}
