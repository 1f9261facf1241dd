/** Turns what the player means into moves. Whether a move does anything is the server's to say. */
import { describeCell, indexOfCell, neighboursOf } from './board.js';
import { canMove, pendingMoves, makeMoves } from './game.js';
import { ignoreEcho } from './guard.js';
import { say } from './language.js';
import { announce, showToast } from './notices.js';
import { render } from './screen.js';
import { playSound } from './sound.js';
import { current, firstClick, flagMode, grid, setFlagMode } from './state.js';
import { settings } from './storage.js';

/** @import { Move, Position } from '../api.js' */

/** @param {Position} position */
export const cellAt = ({ row, col }) => grid[row][col];

/**
 * Whether a cell is open, or will be by the time that a move made now reaches the server.
 * @param {Position} position
 */
const isOpenByThen = (position) =>
  cellAt(position).revealed ||
  pendingMoves().some(
    (move) => move.action === 'dig' && move.row === position.row && move.col === position.col,
  );

const isAnythingOpening = () => pendingMoves().some((move) => move.action !== 'flag');

/**
 * Names the next mark instead of asking the server to cycle, so that it can be shown at once.
 * @param {Position} position
 */
export function cycleMark(position) {
  if (!canMove() || isOpenByThen(position)) return;
  const { flagged, question } = cellAt(position);
  const afterFlag = settings.questionMarks ? 'question' : 'none';
  const mark = flagged ? afterFlag : question ? 'none' : 'flag';
  makeMoves([{ action: 'flag', ...position, mark }]);
  playSound('flag');
  announce(describeCell(position));
}

/**
 * A move that is still on its way may open any cell, by a flood.
 * @param {Position} position
 */
export function chordCell(position) {
  if (cellAt(position).revealed || isAnythingOpening()) makeMoves([{ action: 'chord', ...position }]);
}

/**
 * A click, a tap or Enter.
 * @param {Position} position
 */
export function activateCell(position) {
  if (isOpenByThen(position)) chordCell(position);
  else if (flagMode) cycleMark(position);
  else if (!cellAt(position).flagged) makeMoves([{ action: 'dig', ...position }]);
}

/** Returns whether the game is under way, and if it has yet to begin, says so. */
export function requireStart() {
  if (!canMove()) return false;
  const isWaiting = firstClick && !isAnythingOpening();
  if (isWaiting) showToast(say('clickFirst'));
  return !isWaiting;
}

/** Chords the numbers that have all their flags and still a cell to open. */
export function chordAll() {
  if (!requireStart()) return;
  /** @type {Move[]} */
  const chords = [];
  const covered = new Set();
  grid.forEach((cells, row) =>
    cells.forEach(({ adjacentMines }, col) => {
      if (!adjacentMines) return;
      const closed = neighboursOf({ row, col }).filter((near) => !cellAt(near).revealed);
      const unflagged = closed.filter((near) => !cellAt(near).flagged).map(indexOfCell);
      if (closed.length - unflagged.length !== adjacentMines) return;
      if (unflagged.some((index) => !covered.has(index))) {
        chords.push({ action: 'chord', row, col });
      }
      unflagged.forEach((index) => covered.add(index));
    }),
  );
  if (chords.length) makeMoves(chords);
  else showToast(say('nothingToChord'));
}

export function useHint() {
  if (current.challengeId) return;
  if (!requireStart() || pendingMoves().some((move) => move.action === 'hint')) return;
  ignoreEcho();
  makeMoves([{ action: 'hint', explain: settings.explain }]);
}

export function toggleFlagMode() {
  setFlagMode(!flagMode);
  render();
  showToast(say(flagMode ? 'flagModeOn' : 'flagModeOff'));
}
