/** Shows a hint: its cell, its price and, if asked for, its reason. */
import {
  focusBoard, jumpTo, lightCells, overlay, panNeeded, renderBoard, renderCell,
} from './board.js';
import { byId } from './dom.js';
import { raiseGuard } from './guard.js';
import { language, say } from './language.js';
import { raiseNote, showNote, showOffer, showToast } from './notices.js';
import { sceneSignal } from './scene.js';
import { features, featuresLoaded, server } from './server.js';
import { playSound } from './sound.js';
import { current } from './state.js';

/** @import { Move, OwnState, Position, Schemas } from '../api.js' */

const HINT_PRICE = 20;
const OFFER_MS = 6000;

/**
 * After a lost reply the cell is the last move's, unless another tab has moved since.
 * @param {OwnState} state
 */
const hintedCell = ({ hint, lastMove }) =>
  hint ?? (lastMove?.action === 'hint' ? /** @type {Position} */ (lastMove) : null);

/** @param {Position} cell */
function isCellInSight(cell) {
  const { top, bottom } = renderCell(cell).getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight && !panNeeded(cell);
}

/** @param {Position} cell */
function bringIntoSight(cell) {
  raiseGuard('guard-board');
  jumpTo(cell);
  focusBoard().scrollIntoView({ block: 'nearest' });
  raiseNote(renderCell(cell));
}

/**
 * The board does not move under a mouse that is aimed at it, unless the player asks.
 * @param {Position} cell
 */
function pointOut(cell) {
  if (isCellInSight(cell)) return;
  if (!byId('board').matches(':hover')) return bringIntoSight(cell);
  const write = () => say('hintOutOfSight', cell.row + 1, cell.col + 1);
  setTimeout(showOffer(write, 'show', () => bringIntoSight(cell), sceneSignal()), OFFER_MS);
}

/**
 * Asks the solver about the position before the hint, which unranks nothing.
 * @param {OwnState} before
 * @param {Position} cell
 * @returns {Promise<Pick<Schemas['Hint'], 'reason' | 'because'>>}
 */
async function recoverReason({ board, mines }, { row, col }) {
  const options = { signal: sceneSignal() };
  return (await server.post('analyze', { board, mines, row, col }, options)).proof ?? {};
}

/**
 * @param {OwnState} before
 * @param {OwnState} after
 * @param {Move} move
 */
export async function presentHint(before, after, move) {
  const cell = hintedCell(after);
  const price = Math.min(HINT_PRICE, before.score);
  playSound('hint');
  showToast(say('hintUsed', price, after.score - before.score + price, after.hintsLeft));
  if (!cell) return;
  overlay.lights.clear();
  lightCells([cell], 'safe');
  renderBoard();
  pointOut(cell);

  if (!after.hint) await featuresLoaded;
  const hasReason = after.hint || features.analysis !== false;
  if ('explain' in move && move.explain && after.status === 'playing' && hasReason) {
    const { reason, because = [] } = after.hint ?? (await recoverReason(before, cell));
    if (current.version !== after.version) return;
    lightCells(because, 'because');
    renderBoard();
    // The server's sentence is fuller, but is in the language that it was asked in.
    const asked = language;
    const phrase = reason === 'guess' ? 'hintGuessed' : 'hintProved';
    showNote(() => (language === asked && after.message) || say(phrase));
  }
  raiseNote(renderCell(cell));
}
