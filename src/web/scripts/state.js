/** The game on the screen, as the server last described it. Only this file assigns to it. */
import { difficultyOf } from './difficulties.js';

/** @import { Change, Size, State } from '../api.js' */
/** @typedef {ReturnType<typeof describeCell>} Cell */

/**
 * `mine` is known only once the game is lost.
 * @param {string} symbol a character of the API's board
 */
const describeCell = (symbol) => ({
  symbol,
  mine: 'X*'.includes(symbol),
  revealed: !'#F?!'.includes(symbol),
  flagged: 'F!'.includes(symbol),
  question: symbol === '?',
  adjacentMines: Number(symbol) || 0,
});

const CELLS = Object.fromEntries([...'#F?X*!012345678'].map((key) => [key, describeCell(key)]));

/** @type {State} */
export let current;
/** @type {Cell[][]} */
export let grid = [];
/** @type {ReturnType<typeof difficultyOf>} */
export let difficulty = 'easy';
export let flagMode = false;
/** The next dig is the first. */
export let firstClick = true;
export let gameStarted = false;
export let gameOver = false;
export let gameWon = false;
export let seconds = 0;
/** @type {number | null} */
export let score = 0;
export let hintsLeft = 0;
export let flagsPlaced = 0;
export let cellsRevealed = 0;
export let totalSafeCells = 0;

export const HINTS_PER_GAME = 3;

/** When, by this browser's clock, the server's timer started. */
let startedAt = 0;

/**
 * @param {State} state
 * @param {string[]} board the state's, or that with marks which are still on their way
 */
export function setState(state, board = state.board) {
  // A reply that was a little slower than the last must not set the timer back.
  const lag = Date.now() - state.elapsedMs - startedAt;
  if (state !== current && (firstClick || lag < 0 || lag > 1000)) startedAt += lag;
  current = state;
  grid = board.map((line) => Array.from(line, (symbol) => CELLS[symbol]));
  difficulty = difficultyOf(state);
  firstClick = state.status === 'ready';
  gameStarted = !firstClick;
  gameOver = hasEnded(state);
  gameWon = state.status === 'won';
  ({ score, hintsLeft, opened: cellsRevealed } = state);
  flagsPlaced = countSymbols(board, /[F!]/g);
  totalSafeCells = state.rows * state.cols - state.mines;
}

/**
 * Brings `seconds` up to date. Returns the milliseconds until it next changes.
 * @param {boolean} running
 */
export function updateSeconds(running) {
  const elapsed = running ? Math.max(0, Date.now() - startedAt) : current.elapsedMs;
  seconds = Math.floor(elapsed / 1000);
  return 1000 - (elapsed % 1000);
}

/** @param {boolean} on */
export function setFlagMode(on) {
  flagMode = on;
}

/** @param {State} state */
export const hasEnded = ({ status }) => status === 'won' || status === 'lost';

/**
 * @param {string[]} board
 * @param {RegExp} symbols
 */
export const countSymbols = (board, symbols) => board.join('').match(symbols)?.length ?? 0;

/**
 * What shows until the server has answered.
 * @param {Size} size
 * @returns {State}
 */
export const blankState = ({ rows, cols, mines }) => ({
  rows,
  cols,
  mines,
  status: 'ready',
  version: 0,
  opened: 0,
  score: 0,
  hintsLeft: HINTS_PER_GAME,
  elapsedMs: 0,
  board: Array(rows).fill('#'.repeat(cols)),
});

/**
 * @param {string[]} board
 * @param {Change[]} changes
 */
export function applyChanges(board, changes) {
  /** @type {string[][]} */
  const changed = [];
  for (const [row, col, symbol] of changes) (changed[row] ??= [...board[row]])[col] = symbol;
  return board.map((line, row) => changed[row]?.join('') ?? line);
}
