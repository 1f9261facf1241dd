/** The board under a finger or a pen, and clicks from no pointer, such as a screen reader's. */
import { byId } from './dom.js';
import { isMouseAtWork, positionOf } from './mouse.js';
import { activateCell, cycleMark } from './moves.js';

/** @import { Position } from '../api.js' */

const LONG_PRESS_MS = 380;
const PAN_PIXELS = 14;

/**
 * The latest touch. Browsers differ in what follows a long one: a contextmenu event, a click, both
 * or neither. So a touch is spent once it has flagged or panned, and what follows is ignored.
 * @type {{start: PointerEvent, position: Position, timer: number, isSpent: boolean} | null}
 */
let touch = null;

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
function beginTouch(event) {
  forgetTouch();
  if (event.pointerType === 'mouse') return;
  const position = positionOf(event);
  touch = { start: event, position, timer: setTimeout(flagByTouch, LONG_PRESS_MS), isSpent: false };
}

export function bindTouch() {
  const board = byId('board');
  board.addEventListener('pointerdown', beginTouch);
  board.addEventListener('pointermove', ({ x, y }) => {
    if (touch && Math.hypot(x - touch.start.x, y - touch.start.y) > PAN_PIXELS) spendTouch();
  });
  board.addEventListener('pointerup', () => clearTimeout(touch?.timer));
  board.addEventListener('pointercancel', spendTouch);
  board.addEventListener('keydown', forgetTouch);

  board.addEventListener('click', (event) => {
    if (!touch?.isSpent && !isMouseAtWork(event)) activateCell(positionOf(event));
  });
  board.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    if (touch) flagByTouch();
    else if (!isMouseAtWork(event)) cycleMark(positionOf(event));
  });
  board.addEventListener('dblclick', (event) => event.preventDefault());
}
