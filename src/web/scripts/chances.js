/** The overlay that shows each hidden cell's chance of being a mine. */
import { isRefusal, onAbort } from '../../client/client.js';
import { overlay, renderBoard } from './board.js';
import { closeDialog, openDialog } from './dialogs.js';
import { byId, setPressed } from './dom.js';
import { sceneSignal } from './scene.js';
import { reportFailure, requestCatchUp, server } from './server.js';
import { current } from './state.js';

let wantsChances = false;

/** The game that the player has agreed to unrank. */
let unrankedGame = '';

/** Aborts the analysis under way, whose position is out of date. */
let analysing = new AbortController();

/** Call when cells have opened. */
export async function refreshChances() {
  analysing.abort();
  if (!wantsChances || current.status !== 'playing') return;
  analysing = new AbortController();
  try {
    const { gameId, board, mines, ranked } = current;
    const { signal } = analysing;
    if (ranked) {
      await server.post('analyze', { gameId }, { signal });
      requestCatchUp();
    }
    // The game itself may have moved on in another tab, and the chances must fit the board shown.
    const analysis = await server.post('analyze', { board, mines }, { signal });
    overlay.chances = analysis.probabilities;
    renderBoard();
  } catch (error) {
    if (isRefusal(error, 'game_over')) return;
    if (isRefusal(error, 'too_complex')) hideChances();
    reportFailure(error);
  }
}

function stopChances() {
  wantsChances = false;
  analysing.abort();
  overlay.chances = null;
  setPressed(byId('chances'), false);
}

function hideChances() {
  stopChances();
  renderBoard();
}

export function showChances() {
  closeDialog();
  wantsChances = true;
  unrankedGame = `${current.gameId}`;
  onAbort(sceneSignal(), stopChances);
  setPressed(byId('chances'), true);
  refreshChances();
}

export function toggleChances() {
  if (wantsChances) hideChances();
  else if (current.ranked === false || current.gameId === unrankedGame) showChances();
  else openDialog('chances-dialog');
}
