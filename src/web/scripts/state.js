/** The game on the screen, as the server last described it. Only this file assigns to it. */
import { hasEnded } from '../../client/game.js';
import { difficultyOf } from './difficulties.js';

/** @import { Position, Size, State } from '../api.js' */
/** @typedef {ReturnType<typeof readSymbol>} Cell */

/**
 * `mine` is known only once the game is lost.
 * @param {string} symbol a character of the API's board
 */
const readSymbol = (symbol) => ({
  symbol,
  mine: 'X*'.includes(symbol),
  revealed: !'#F?!'.includes(symbol),
  flagged: 'F!'.includes(symbol),
  question: symbol === '?',
  adjacentMines: Number(symbol) || 0,
});

const CELLS = Object.fromEntries([...'#F?X*!012345678'].map((key) => [key, readSymbol(key)]));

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
/** The next state sets `startedAt` afresh. */
let isStartInDoubt = false;
/**
 * What `grid` was made from.
 * @type {string[]}
 */
let gridLines = [];

/** @param {State | undefined} state */
export const isRunning = (state) => state?.status === 'playing' && !state.paused;

/**
 * @param {State} state
 * @param {string[]} board the state's, or that with marks which are still on their way
 */
export function setState(state, board = state.board) {
  if (state !== current) {
    // A reply is always somewhat late, so the earliest start that any has implied is the best.
    const implied = performance.now() - state.elapsedMs;
    const wasRunning = current?.watchId === state.watchId && isRunning(current);
    startedAt = wasRunning && !isStartInDoubt ? Math.min(startedAt, implied) : implied;
    isStartInDoubt = false;
  }
  current = state;
  grid = board.map((line, row) =>
    line === gridLines[row] ? grid[row] : Array.from(line, (symbol) => CELLS[symbol]),
  );
  gridLines = board;
  difficulty = difficultyOf(state);
  firstClick = state.status === 'ready';
  gameStarted = !firstClick;
  gameOver = hasEnded(state);
  gameWon = state.status === 'won';
  ({ score, hintsLeft, opened: cellsRevealed } = state);
  flagsPlaced = countSymbols(board, /[F!]/g);
  totalSafeCells = state.rows * state.cols - state.mines;
}

/** Call before a state that follows unseen moves, among which there may have been a pause. */
export function forgetStart() {
  isStartInDoubt = true;
}

/**
 * Brings `seconds` up to date. Returns the milliseconds until it next changes.
 * @param {boolean} running
 */
export function updateSeconds(running) {
  const elapsed = running ? Math.max(0, performance.now() - startedAt) : current.elapsedMs;
  seconds = Math.floor(elapsed / 1000);
  return 1000 - (elapsed % 1000);
}

/** @param {boolean} on */
export function setFlagMode(on) {
  flagMode = on;
}

/**
 * The cell of the last move, as a list, which is empty if there is none.
 * @param {State} state
 */
export const lastCell = ({ lastMove }) =>
  typeof lastMove?.row === 'number' ? [/** @type {Position} */ (lastMove)] : [];

/**
 * @param {string[]} board
 * @param {RegExp} symbols
 */
export const countSymbols = (board, symbols) => board.join('').match(symbols)?.length ?? 0;

/**
 * What shows until the server has answered.
 * @param {Size & Partial<State>} look
 * @returns {State}
 */
export const blankState = ({ rows, cols, mines, noGuess, ranked, challengeId }) => ({
  rows,
  cols,
  mines,
  noGuess,
  ranked,
  challengeId,
  status: 'ready',
  version: 0,
  opened: 0,
  score: 0,
  hintsLeft: HINTS_PER_GAME,
  elapsedMs: 0,
  board: Array(rows).fill('#'.repeat(cols)),
});
