/** The board under a mouse or a finger. */
import { byId } from './dom.js';
import { activateCell, chordCell, cycleMark } from './moves.js';
import { current } from './state.js';

/** @import { Position } from '../api.js' */

const LONG_PRESS_MS = 380;
const PAN_PIXELS = 14;
const MIDDLE_BUTTON = 1;

/**
 * The latest touch. Browsers differ in what follows a long one: a contextmenu event, a click, both
 * or neither. So a touch is spent once it has flagged or panned, and what follows is ignored.
 * @type {{start: PointerEvent, position: Position, timer: number, isSpent: boolean} | null}
 */
let touch = null;

/**
 * A cell shrinks while it is pressed, so an event near its edge may land on the board behind it.
 * @param {MouseEvent} event
 * @returns {Position}
 */
function positionOf({ target, clientX, clientY }) {
  const { row, col } = /** @type {HTMLElement} */ (target).dataset;
  if (row) return { row: Number(row), col: Number(col) };
  const { x, y, width } = byId('board').getBoundingClientRect();
  const lineAt = (/** @type {number} */ offset, /** @type {number} */ count) =>
    Math.max(0, Math.min(count - 1, Math.floor((offset * current.cols) / width)));
  return { row: lineAt(clientY - y, current.rows), col: lineAt(clientX - x, current.cols) };
}

function spendTouch() {
  if (touch) touch.isSpent = true;
}

function flagByTouch() {
  if (!touch || touch.isSpent) return;
  spendTouch();
  cycleMark(touch.position);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
}

function forgetTouch() {
  clearTimeout(touch?.timer);
  touch = null;
}

/** @param {PointerEvent} event */
function beginPress(event) {
  forgetTouch();
  if (event.pointerType === 'mouse') return;
  const position = positionOf(event);
  touch = { start: event, position, timer: setTimeout(flagByTouch, LONG_PRESS_MS), isSpent: false };
}

export function bindPointer() {
  const board = byId('board');
  board.addEventListener('pointerdown', beginPress);
  board.addEventListener('pointermove', ({ x, y }) => {
    if (touch && Math.hypot(x - touch.start.x, y - touch.start.y) > PAN_PIXELS) spendTouch();
  });
  board.addEventListener('pointerup', () => clearTimeout(touch?.timer));
  board.addEventListener('pointercancel', spendTouch);
  board.addEventListener('keydown', forgetTouch);

  board.addEventListener('click', (event) => {
    // On a Mac, Control and click is the right button.
    if (!touch?.isSpent && !event.ctrlKey) activateCell(positionOf(event));
  });
  board.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    if (touch) flagByTouch();
    else cycleMark(positionOf(event));
  });
  board.addEventListener('auxclick', (event) => {
    if (event.button === MIDDLE_BUTTON) chordCell(positionOf(event));
  });
  board.addEventListener('mousedown', (event) => {
    // The middle button would otherwise start the browser's own scrolling.
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
  });
  board.addEventListener('dblclick', (event) => event.preventDefault());
}
