/** The keys of the board, and the shortcuts that work anywhere on the page. */
import { askToPause } from '../teach/pause.js';
import { cursor, focusBoard, moveCursor } from './board.js';
import { activeDialog } from './dialogs.js';
import { byId } from './dom.js';
import { activateCell, cycleMark, toggleFlagMode, useHint } from './moves.js';
import { newGame } from './own-game.js';
import { screenMode } from './scene.js';
import { current } from './state.js';
import { undoNewGame } from './undo.js';

const PAGE_ROWS = 8;

/** @type {Record<string, [down: number, right: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Record<string, (() => void) | undefined>} */
const SHORTCUTS = {
  F: toggleFlagMode,
  H: useHint,
  P: askToPause,
  R: () => current.challengeId || newGame(),
  U: undoNewGame,
};

/**
 * @param {number} down
 * @param {number} right
 */
function stepCursor(down, right) {
  moveCursor({
    row: Math.max(0, Math.min(current.rows - 1, cursor.row + down)),
    col: Math.max(0, Math.min(current.cols - 1, cursor.col + right)),
  });
  focusBoard().scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** @param {KeyboardEvent} event */
function handleBoardKey(event) {
  if (event.altKey || event.metaKey) return;
  const [down, right] = STEPS[event.key] ?? [0, 0];
  // With Control, Home and End go to the corners.
  if (down || right) stepCursor(event.ctrlKey && !isFinite(right) ? right : down, right);
  else if (event.key !== 'Enter' && event.key !== ' ') return;
  else (event.key === 'Enter' ? activateCell : cycleMark)(cursor);
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function handleShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches('select, textarea, input:not([type=checkbox])');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // Under a Korean layout the key is a jamo, or "Process", and only its place tells which it is.
  const letter = /^[ -~]$/.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
  const isAllowed = !activeDialog || (activeDialog.id === 'result-dialog' && letter === 'R');
  if (isAllowed && (screenMode === 'play' || letter === 'U')) SHORTCUTS[letter]?.();
}

export function bindKeyboard() {
  const board = byId('board');
  board.addEventListener('keydown', handleBoardKey);
  board.addEventListener('focusin', (event) => {
    const { row, col } = /** @type {HTMLElement} */ (event.target).dataset;
    moveCursor({ row: Number(row), col: Number(col) });
  });
  document.addEventListener('keydown', handleShortcut);
}
