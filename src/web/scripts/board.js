/**
 * Draws the board. Cells are changed in place, so that focus and running animations survive. Of a
 * huge board only the cells in sight exist, and the one with the cursor.
 */
import { HUGE_BOARD } from '../../client/game.js';
import { byId, create } from './dom.js';
import { toPercent } from './format.js';
import { fitBoard } from './frame.js';
import { language, say } from './language.js';
import { current, gameOver, grid } from './state.js';

/** @import { Move, Position, State } from '../api.js' */
/** @import { Phrase } from './language.js' */
/** @typedef {'safe' | 'because' | 'latest'} Light */
/** @typedef {Position & {element: HTMLElement, drawn?: string, wasHidden?: boolean}} View */

/** So that a scroll seldom shows a gap before the next frame. */
const SPARE_LINES = 3;

/** @type {Record<string, [text: string, phrase: Phrase, className: string]>} */
const LOOKS = {
  '#': ['', 'hidden', ''],
  F: ['🚩', 'flagged', 'flag'],
  '?': ['❓', 'question', 'question'],
  '!': ['❌', 'wrongFlag', 'flag'],
  '*': ['💣', 'mine', 'open mine'],
  X: ['💥', 'exploded', 'open exploded'],
  0: ['', 'empty', 'open'],
};

/** What is drawn over the game. Cells are keyed by indexOfCell(). */
export const overlay = {
  /**
   * Under a mouse button that is down.
   * @type {Set<number>}
   */
  held: new Set(),
  /**
   * Waiting for the server to open them.
   * @type {Set<number>}
   */
  opening: new Set(),
  /** @type {Map<number, Light>} */
  lights: new Map(),
  /** @type {(number | null)[][] | null} */
  chances: null,
};

/** @type {Map<number, View>} */
const views = new Map();
/** @type {HTMLElement[]} */
let rowElements = [];
let builtFor = '';

/** The cell that holds the board's one tab stop. */
export let cursor = { row: 0, col: 0 };

export const isHuge = () => current.rows * current.cols > HUGE_BOARD;

/** @param {Position} position */
export const indexOfCell = ({ row, col }) => row * current.cols + col;

/** @param {Position} position */
export const neighboursOf = ({ row, col }) =>
  [-1, 0, 1]
    .flatMap((down) => [-1, 0, 1].map((right) => ({ row: row + down, col: col + right })))
    .filter((near) => grid[near.row]?.[near.col] && (near.row !== row || near.col !== col));

/**
 * The cells that a move would open, short of a flood.
 * @param {Move} move
 * @returns {Position[]}
 */
export const targetsOf = (move) =>
  move.action === 'chord' ? neighboursOf(move) : move.action === 'dig' ? [move] : [];

/**
 * @param {Pick<State, 'board'>} state
 * @param {Position} cell
 */
export const isClosedIn = ({ board }, { row, col }) => '#?'.includes(board[row][col]);

/** @param {Position} position */
function chanceOf({ row, col }) {
  const probability = grid[row][col].revealed || gameOver ? null : overlay.chances?.[row][col];
  return typeof probability === 'number' ? toPercent(probability) : null;
}

/** @param {Position} position */
function lookOf({ row, col }) {
  const { symbol } = grid[row][col];
  return LOOKS[symbol] ?? [symbol, 'number', `open n${symbol}`];
}

/**
 * The cell in words.
 * @param {Position} position
 */
export function describeCell(position) {
  const [text, phrase] = lookOf(position);
  const light = overlay.lights.get(indexOfCell(position));
  const chance = chanceOf(position);
  const spoken = [
    say(phrase, text),
    light && light !== 'latest' && say(light),
    chance !== null && say('chance', chance),
  ];
  return say('cell', position.row + 1, position.col + 1, spoken.filter(Boolean).join(', '));
}

/**
 * Makes the cell's element, in its place among its row's.
 * @param {Position} position
 * @returns {View}
 */
function createView({ row, col }) {
  const attributes = { role: 'gridcell', tabindex: -1, 'aria-colindex': col + 1 };
  const element = create('div', { ...attributes, 'data-row': row, 'data-col': col });
  element.style.gridColumn = `${col + 1}`;
  let before = rowElements[row].lastChild;
  while (before instanceof HTMLElement && Number(before.dataset.col) > col) {
    before = before.previousSibling;
  }
  rowElements[row].insertBefore(element, before ? before.nextSibling : rowElements[row].firstChild);
  return { row, col, element };
}

/**
 * Brings a cell up to date, and returns its element.
 * @param {Position} position
 */
export function renderCell(position) {
  const index = indexOfCell(position);
  const view = views.get(index) ?? createView(position);
  views.set(index, view);
  const { element, drawn, wasHidden } = view;
  const { symbol, revealed, mine } = grid[position.row][position.col];
  const light = overlay.lights.get(index);
  const pressed = overlay.held.has(index) || overlay.opening.has(index);
  const chance = chanceOf(position);
  const look = `${symbol}${light}${pressed}${chance}${language}`;
  if (look === drawn) return element;

  const [text, , className] = lookOf(position);
  const showsChance = chance !== null && !text;
  const isFresh = revealed && wasHidden && !mine && !isHuge();
  const chanceClass = showsChance && `chance${chance % 100 ? '' : ` certain p${chance}`}`;
  const classes = [className, light, chanceClass, pressed && 'pressed', isFresh && 'fresh'];
  element.className = ['cell', ...classes].filter(Boolean).join(' ');
  // Orca would read the cell's text in place of its label.
  const shown = showsChance ? `${chance}` : text;
  element.replaceChildren(shown && create('span', { 'aria-hidden': 'true' }, shown));
  element.setAttribute('aria-label', describeCell(position));
  if (showsChance) element.style.setProperty('--root-of-chance', `${Math.sqrt(chance)}`);
  view.drawn = look;
  view.wasHidden = !revealed;
  return element;
}

/** @param {Position} position */
export function moveCursor({ row, col }) {
  renderCell(cursor).tabIndex = -1;
  cursor = { row, col };
  renderCell(cursor).tabIndex = 0;
}

/** Returns the cell that gets the focus. */
export function focusBoard() {
  const element = renderCell(cursor);
  element.focus({ preventScroll: true });
  return element;
}

/**
 * @param {Position[]} positions
 * @param {Light} light
 */
export function lightCells(positions, light) {
  for (const position of positions) overlay.lights.set(indexOfCell(position), light);
}

/**
 * How far the frame must pan to bring a cell to its middle. Null if the cell is within it.
 * @param {Position} position
 */
export function panNeeded(position) {
  const frame = byId('viewport').getBoundingClientRect();
  const { x, y, width, height } = renderCell(position).getBoundingClientRect();
  const [left, top] = [x + width / 2 - frame.x, y + height / 2 - frame.y];
  const margin = width / 3;
  const isWithin = Math.min(left, top, frame.width - left, frame.height - top) > margin;
  return isWithin ? null : { left: left - frame.width / 2, top: top - frame.height / 2 };
}

/**
 * Pans the frame to a cell that is out of sight, leaving the page where it is.
 * @param {Position} position
 */
export function panTo(position) {
  const distance = panNeeded(position);
  if (!distance) return;
  byId('viewport').scrollBy(distance);
  renderBoard();
}

/**
 * Takes the cursor along, so that the focus stays in sight.
 * @param {Position} position
 */
export function jumpTo(position) {
  const hadFocus = byId('board').contains(document.activeElement);
  moveCursor(position);
  if (hadFocus) focusBoard();
  panTo(position);
}

function buildBoard() {
  const board = byId('board');
  const hadFocus = board.contains(document.activeElement);
  views.clear();
  rowElements = grid.map((_, row) => create('div', { role: 'row', 'aria-rowindex': row + 1 }));
  board.style.setProperty('--cols', `${current.cols}`);
  board.setAttribute('aria-colcount', `${current.cols}`);
  board.replaceChildren(...rowElements);
  moveCursor((cursor = { row: 0, col: 0 }));
  if (hadFocus) focusBoard();
  fitBoard();
}

/** The first and last rows to draw, and the first and last columns. */
function linesToDraw() {
  const { rows, cols } = current;
  if (!isHuge()) return [0, rows - 1, 0, cols - 1];
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = byId('viewport');
  const size = byId('board').offsetWidth / cols;
  /** @type {(start: number, length: number, count: number) => number[]} */
  const span = (start, length, count) => [
    Math.max(0, Math.floor(start / size) - SPARE_LINES),
    Math.min(count - 1, Math.floor((start + length) / size) + SPARE_LINES),
  ];
  return [...span(scrollTop, clientHeight, rows), ...span(scrollLeft, clientWidth, cols)];
}

export function renderBoard() {
  const size = `${current.rows} ${current.cols}`;
  if (size !== builtFor) buildBoard();
  builtFor = size;
  const [top, bottom, left, right] = linesToDraw();
  for (const [index, { row, col, element }] of views) {
    const isWanted = row >= top && row <= bottom && col >= left && col <= right;
    if (isWanted || index === indexOfCell(cursor)) continue;
    element.remove();
    views.delete(index);
  }
  for (let row = top; row <= bottom; row++) {
    for (let col = left; col <= right; col++) renderCell({ row, col });
  }
  renderCell(cursor);
}

export function refitBoard() {
  fitBoard();
  renderBoard();
}
