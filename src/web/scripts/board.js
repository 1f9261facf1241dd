/** Draws the board. Cells are changed in place, so that focus and running animations survive. */
import { byId, create } from './dom.js';
import { toPercent } from './format.js';
import { fitBoard } from './frame.js';
import { language, say } from './language.js';
import { current, gameOver, grid } from './state.js';

/** @import { Position } from '../api.js' */
/** @import { Phrase } from './language.js' */
/** @import { Cell } from './state.js' */
/** @typedef {'safe' | 'because' | 'latest'} Light */

/** Past this many cells, a board is not animated, and only the rows in sight are laid out. */
export const HUGE_BOARD = 2500;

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
  /** @type {Set<number>} */
  pressed: new Set(),
  /** @type {Map<number, Light>} */
  lights: new Map(),
  /** @type {(number | null)[][] | null} */
  chances: null,
};

/** @type {{element: HTMLElement, drawn: string, revealed: boolean}[]} */
let views = [];
let builtFor = '';

/** The cell that holds the board's one tab stop. */
export let cursor = { row: 0, col: 0 };

/** @param {Position} position */
export const indexOfCell = ({ row, col }) => row * current.cols + col;

/** @param {Position} position */
export const elementOfCell = (position) => views[indexOfCell(position)].element;

/** @param {Position} position */
export const neighboursOf = ({ row, col }) =>
  [-1, 0, 1]
    .flatMap((down) => [-1, 0, 1].map((right) => ({ row: row + down, col: col + right })))
    .filter((near) => grid[near.row]?.[near.col] && (near.row !== row || near.col !== col));

/** @param {Position} position */
export function moveCursor(position) {
  elementOfCell(cursor).tabIndex = -1;
  cursor = position;
  elementOfCell(cursor).tabIndex = 0;
}

/**
 * @param {Position[]} positions
 * @param {Light} light
 */
export function lightCells(positions, light) {
  for (const position of positions) overlay.lights.set(indexOfCell(position), light);
}

/**
 * Pans the frame to a cell that is out of sight, leaving the page where it is.
 * @param {Position} position
 */
export function panTo(position) {
  const view = byId('viewport');
  const frame = view.getBoundingClientRect();
  const cell = elementOfCell(position).getBoundingClientRect();
  const isOutside =
    cell.left < frame.left || cell.right > frame.right ||
    cell.top < frame.top || cell.bottom > frame.bottom;
  if (isOutside) {
    view.scrollBy(cell.x - frame.x - frame.width / 2, cell.y - frame.y - frame.height / 2);
  }
}

function buildBoard() {
  const board = byId('board');
  const hadFocus = board.contains(document.activeElement);
  views = [];
  const rows = grid.map((cells, row) => {
    const elements = cells.map((_, col) =>
      create('div', { role: 'gridcell', tabindex: -1, 'data-row': row, 'data-col': col }),
    );
    views.push(...elements.map((element) => ({ element, drawn: '', revealed: true })));
    return create('div', { role: 'row' }, ...elements);
  });
  board.style.setProperty('--cols', `${current.cols}`);
  board.classList.toggle('huge', views.length > HUGE_BOARD);
  board.replaceChildren(...rows);
  cursor = { row: 0, col: 0 };
  moveCursor(cursor);
  if (hadFocus) elementOfCell(cursor).focus({ preventScroll: true });
}

/**
 * @param {number} row
 * @param {number} col
 * @param {Cell} cell
 */
function renderCell(row, col, cell) {
  const index = row * current.cols + col;
  const view = views[index];
  const light = overlay.lights.get(index);
  const pressed = overlay.pressed.has(index);
  const probability = cell.revealed || gameOver ? null : overlay.chances?.[row][col];
  const chance = typeof probability === 'number' ? toPercent(probability) : null;
  const look = `${cell.symbol}${light}${pressed}${chance}${language}`;
  if (look === view.drawn) return;

  const count = cell.adjacentMines;
  const [text, phrase, className] = LOOKS[cell.symbol] ?? [`${count}`, 'number', `open n${count}`];
  const showsChance = chance !== null && !text;
  const isFresh = cell.revealed && !view.revealed && !cell.mine && views.length <= HUGE_BOARD;
  const chanceClass = showsChance && (chance % 100 ? 'chance' : 'chance certain');
  const classes = [className, light, chanceClass, pressed && 'pressed', isFresh && 'fresh'];
  const spoken = [
    say(phrase, count),
    light && light !== 'latest' && say(light),
    chance !== null && say('chance', chance),
  ];

  const { element } = view;
  element.className = ['cell', ...classes].filter(Boolean).join(' ');
  element.textContent = showsChance ? `${chance}` : text;
  const label = say('cell', row + 1, col + 1, spoken.filter(Boolean).join(', '));
  element.setAttribute('aria-label', label);
  if (showsChance) element.style.setProperty('--root-of-chance', `${Math.sqrt(chance)}`);
  view.drawn = look;
  view.revealed = cell.revealed;
}

export function renderBoard() {
  const size = `${current.rows} ${current.cols}`;
  const isNewSize = size !== builtFor;
  builtFor = size;
  if (isNewSize) buildBoard();
  grid.forEach((cells, row) => cells.forEach((cell, col) => renderCell(row, col, cell)));
  if (isNewSize) fitBoard();
}
