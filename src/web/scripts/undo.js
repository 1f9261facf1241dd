/** A game that a new one has replaced can be taken back for a while, and is then resigned. */
import { isRefusal, sleep } from '../../client/client.js';
import { Game, hasEnded } from '../../client/game.js';
import { pendingMoves } from './game.js';
import { say } from './language.js';
import { claimRecord } from './names.js';
import { showOffer } from './notices.js';
import { keepPersonalBest } from './records.js';
import { reportFailure, server } from './server.js';
import { current, gameStarted } from './state.js';
import { loadObject, updateObject } from './storage.js';
import { isHeld, tabGame } from './tabs.js';
import { loadUnsent, storeUnsent } from './unsent.js';

const UNDO_MS = 10000;

/**
 * The offers to take a game back, the newest last.
 * @type {Set<() => void>}
 */
const undoOffers = new Set();

/** @type {(gameId: string) => void} */
let takeBack;

export const undoNewGame = () => [...undoOffers].pop()?.();

/**
 * Sends what was clicked, which may yet win it, and otherwise gives the game up.
 * @param {string} gameId
 */
async function resignGame(gameId) {
  const options = { isQuiet: true };
  try {
    const state = await server.resume(gameId, options);
    const dropped = new Game(server, state, options);
    if (!hasEnded(state)) await dropped.play(...loadUnsent(state).unsent, { action: 'resign' });
    storeUnsent(dropped);
    if (dropped.state.status !== 'won') return;
    claimRecord(dropped.state);
    keepPersonalBest(dropped.state);
  } catch (error) {
    if (!isRefusal(error, 'unknown_game', 'not_started')) throw error;
  }
}

/**
 * The next visit tries again, so a damaged game would be an error at every one.
 * @param {unknown} error
 */
const reportUnlessDamaged = (error) => isRefusal(error, 'internal_error') || reportFailure(error);

/**
 * Offers a game back until `deadline`, and then resigns it, unless a tab has it.
 * @param {string} gameId
 * @param {number} deadline
 * @param {boolean} [isOwn] this tab has the game, and only waits for another's offer to end
 */
async function offerUndo(gameId, deadline, isOwn) {
  const noteDeadline = (/** @type {number | void} */ time) =>
    updateObject('mine_dropped', { [gameId]: time });
  const undo = () => {
    withdraw();
    noteDeadline();
    takeBack(gameId);
  };
  const offer = new AbortController();
  const withdraw = () => {
    offer.abort();
    undoOffers.delete(undo);
  };
  noteDeadline(deadline);
  if (deadline > Date.now()) {
    if (!isOwn) {
      undoOffers.add(undo);
      showOffer(() => say('dropped'), 'undo', undo, offer.signal);
    }
    await sleep(Math.min(deadline - Date.now(), UNDO_MS));
    withdraw();
  }
  // It may have been taken back and thrown away again since, with a later deadline.
  if ((loadObject('mine_dropped')[gameId] ?? deadline) !== deadline) return;
  if (!isHeld(gameId)) await resignGame(gameId);
  noteDeadline();
}

/**
 * If the game cannot be read, what this tab has seen of it stands.
 * @param {string} gameId
 * @param {boolean} looksUntouched
 */
const mayBeInPlay = (gameId, looksUntouched) =>
  server.resume(gameId).then(
    ({ status }) => status === 'playing',
    (error) => !looksUntouched && !isRefusal(error, 'unknown_game'),
  );

/** Call before the tab takes another game. */
export async function dropGame() {
  const { gameId, isSeen } = tabGame();
  if (!gameId || isSeen) return;
  const isShown = current.gameId === gameId;
  const looksBegun = isShown && (gameStarted || pendingMoves().length);
  // One that looks untouched may have begun in another tab.
  if (looksBegun || (await mayBeInPlay(gameId, isShown))) {
    offerUndo(gameId, Date.now() + UNDO_MS).catch(reportUnlessDamaged);
  }
}

/**
 * Renews the offers that a closed or reloaded tab has left.
 * @param {typeof takeBack} takeGame
 */
export function bindUndo(takeGame) {
  takeBack = takeGame;
  for (const [gameId, deadline] of Object.entries(loadObject('mine_dropped'))) {
    offerUndo(gameId, deadline, gameId === tabGame().gameId).catch(reportUnlessDamaged);
  }
}
