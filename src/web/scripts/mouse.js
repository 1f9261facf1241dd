/**
 * The board under a mouse, as in the desktop programs: the right button marks on its way down, the
 * left digs on its way up, and both together or the middle one chord. Each acts on the cell under
 * the pointer at that instant. These are mouse events, since a second button makes no pointerdown.
 */
import { indexOfCell, neighboursOf, overlay, renderBoard } from './board.js';
import { byId } from './dom.js';
import { canMove } from './game.js';
import { activateCell, cellAt, chordCell, cycleMark } from './moves.js';
import { current } from './state.js';

/** @import { Position } from '../api.js' */

/** As in MouseEvent.buttons. */
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];
/** By MouseEvent.button. */
const BUTTON_BITS = [LEFT, MIDDLE, RIGHT];

/** The buttons that went down on the board, and are still down. */
let buttonsDown = 0;
/** The left button's press has been part of a chord, so it is not to dig. */
let isLeftSpent = false;
/** A tap is followed by mouse events too. */
let isTouching = false;
/** The last input was a press of the mouse on the board. */
let wasMousePress = false;

/**
 * Whether a click or a contextmenu event only echoes a press that has been dealt with here.
 * @param {Event} event
 */
export const isMouseAtWork = (event) => wasMousePress && event.isTrusted;

/**
 * A pressed cell shrinks and a fresh one swells, so for a mouse the place counts, not the target.
 * @param {MouseEvent} event
 * @returns {Position}
 */
export function positionOf(event) {
  const { row, col } = /** @type {HTMLElement} */ (event.target).dataset;
  if (row && !isMouseAtWork(event)) return { row: Number(row), col: Number(col) };
  const { x, y, width } = byId('board').getBoundingClientRect();
  const lineAt = (/** @type {number} */ offset, /** @type {number} */ count) =>
    Math.max(0, Math.min(count - 1, Math.floor((offset * current.cols) / width)));
  return {
    row: lineAt(event.clientY - Math.round(y), current.rows),
    col: lineAt(event.clientX - Math.round(x), current.cols),
  };
}

/** @param {MouseEvent} event */
const isOnBoard = ({ target }) => target instanceof Node && byId('board').contains(target);

const isChording = () => buttonsDown >= (LEFT | RIGHT);

/** @param {MouseEvent} event */
function showHeld(event) {
  /** @type {Position[]} */
  let cells = [];
  if (isOnBoard(event) && canMove()) {
    const cell = positionOf(event);
    if (isChording()) cells = [cell, ...neighboursOf(cell)].filter((at) => !cellAt(at).revealed);
    else if (buttonsDown === LEFT && !isLeftSpent) cells = [cell];
  }
  const held = cells.filter((cell) => !cellAt(cell).flagged).map(indexOfCell);
  if (`${held}` === `${[...overlay.held]}`) return;
  overlay.held = new Set(held);
  renderBoard();
}

/** @param {MouseEvent} event */
function handleMouseDown(event) {
  const button = BUTTON_BITS[event.button];
  buttonsDown &= event.buttons;
  wasMousePress = Boolean(buttonsDown) || (!isTouching && isOnBoard(event));
  if (!button || !wasMousePress) return;
  // The middle button would otherwise start the browser's own scrolling.
  if (button === MIDDLE) event.preventDefault();
  // On a Mac, Control and click is the right button.
  const isRight = button === RIGHT || (button === LEFT && event.ctrlKey);
  const isMark = isRight && !(buttonsDown & ~button);
  buttonsDown |= button;
  if (button === LEFT) isLeftSpent = isMark;
  if (isChording()) isLeftSpent = true;
  if (isMark && isOnBoard(event)) cycleMark(positionOf(event));
  showHeld(event);
}

/** @param {MouseEvent} event */
function handleMouseUp(event) {
  const button = BUTTON_BITS[event.button];
  if (!(buttonsDown & button)) return;
  if (isOnBoard(event)) {
    if (isChording()) chordCell(positionOf(event));
    else if (button === LEFT && !isLeftSpent) activateCell(positionOf(event));
  }
  buttonsDown &= ~button;
  showHeld(event);
}

export function bindMouse() {
  addEventListener('pointerdown', ({ pointerType }) => {
    isTouching = pointerType !== 'mouse';
    wasMousePress = false;
  });
  addEventListener('keydown', () => (wasMousePress = Boolean(buttonsDown)));
  addEventListener('mousedown', handleMouseDown);
  addEventListener('mouseup', handleMouseUp);
  addEventListener('mousemove', (event) => {
    if (!buttonsDown) return;
    // A button may have been let go where the page could not see it.
    buttonsDown &= event.buttons;
    showHeld(event);
  });
  // Some systems open the menu on the release, which may be off the board.
  addEventListener('contextmenu', (event) => wasMousePress && event.preventDefault());
}
