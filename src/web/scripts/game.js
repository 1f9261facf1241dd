/** The player's own game: starting it, resuming it, and showing what the server makes of it. */
import { elementOfCell, indexOfCell, lightCells, neighboursOf, overlay, panTo } from './board.js';
import { refreshChances } from './chances.js';
import { DIFFICULTIES, difficultyOf } from './difficulties.js';
import { byId, inputById } from './dom.js';
import { fitBoard } from './frame.js';
import { say } from './language.js';
import { announce, clearNote, showNote, showToast } from './notices.js';
import { MoveQueue } from './queue.js';
import { finishGame } from './result.js';
import { beginScene, render, screenMode } from './screen.js';
import { get, isRefusal, post, Refusal, reportFailure } from './server.js';
import { playSound } from './sound.js';
import { applyChanges, blankState, gameOver, hasEnded, setFlagMode, setState } from './state.js';
import { changeSettings, loadObject, settings, updateObject } from './storage.js';

/** @import { Change, Move, Position, Replay, Size, State } from '../api.js' */

const MARK_SYMBOLS = { flag: 'F', question: '?', none: '#' };

/**
 * Null while there is no game that could take a move.
 * @type {MoveQueue | null}
 */
let queue = null;

const forgetGame = () => updateObject('mine_game', { gameId: null });

export const canMove = () => queue !== null && screenMode === 'play' && !gameOver;

export const isDigPending = () => queue?.pending.some((move) => move.action === 'dig');

/**
 * Shows the server's state, and on top of it the moves that are still on their way.
 * @param {MoveQueue} moves
 */
function showGame({ state, pending }) {
  /** @type {Change[]} */
  const marks = [];
  overlay.pressed.clear();
  for (const { action, row = 0, col = 0, mark } of pending) {
    if (mark && '#F?'.includes(state.board[row][col])) marks.push([row, col, MARK_SYMBOLS[mark]]);
    const cell = { row, col };
    const targets = action === 'chord' ? neighboursOf(cell) : action === 'dig' ? [cell] : [];
    for (const target of targets) {
      const isClosed = '#?'.includes(state.board[target.row][target.col]);
      if (isClosed) overlay.pressed.add(indexOfCell(target));
    }
  }
  setState(state, applyChanges(state.board, marks));
  render();
}

/** @param {State} state the one that a hint led to */
function presentHint({ hint, lastMove, hintsLeft, message }) {
  const cell = hint ?? /** @type {Position} */ (lastMove);
  overlay.lights.clear();
  lightCells(hint?.because ?? [], 'because');
  lightCells([cell], 'safe');
  panTo(cell);
  playSound('hint');
  showToast(say('hintUsed', hintsLeft));
  if (!hint?.reason) return;
  showNote(() => `${message}`);
  byId('note').scrollIntoView({ block: 'nearest' });
}

/**
 * @param {State} before
 * @param {Move[]} applied
 */
function handleChange(before, applied) {
  if (!queue) return;
  const { state } = queue;
  const opened = applied.length ? state.opened - before.opened : 0;
  if (applied[0]?.action === 'hint') presentHint(state);
  else if (opened && !hasEnded(state)) playSound(opened > 1 ? 'flood' : 'open');
  showGame(queue);

  if (hasEnded(state)) {
    // Another tab may have started a game since, which is then the one to resume.
    if (loadObject('mine_game').gameId === state.gameId) forgetGame();
    finishGame();
  } else if (opened) {
    const label = elementOfCell(/** @type {Position} */ (state.lastMove)).ariaLabel;
    announce(opened > 1 ? `${label}. ${say('opened', opened)}` : `${label}`);
    refreshChances();
  }
}

/** @param {unknown} error */
function handleRefusal(error) {
  if (isRefusal(error, 'unknown_game')) return newGame(settings, say('expired'));
  if (queue) showGame(queue);
  reportFailure(error);
}

/**
 * Shows an untouched board at once. Clicks on it wait for the server to start the game.
 * @param {Size} size
 * @param {object} fields for /start
 */
async function startGame({ rows, cols, mines }, fields) {
  const signal = beginScene('play');
  const blank = blankState({ rows, cols, mines });
  const started = (queue = new MoveQueue(blank, signal, handleChange, handleRefusal));
  changeSettings({ rows, cols, mines });
  forgetGame();
  setFlagMode(false);
  showGame(started);
  fitBoard();
  try {
    const request = { game: 'minesweeper', player: settings.player, ...fields };
    const state = await post('start', request, signal);
    updateObject('mine_game', { gameId: state.gameId });
    started.open(state);
  } catch (error) {
    if (!signal.aborted) queue = null;
    reportFailure(error);
  }
}

/**
 * @param {Size} size
 * @param {string} greeting
 */
export function newGame({ rows, cols, mines } = settings, greeting = say('started')) {
  const size = { rows, cols, mines };
  const difficulty = difficultyOf(size);
  const { noGuess } = settings;
  showToast(greeting);
  startGame(size, difficulty === 'custom' ? { ...size, noGuess } : { difficulty, noGuess });
}

/** @param {Replay} replay */
export function playAgain(replay) {
  const first = replay.moves.find((move) => move.action === 'dig' && move.changes.length);
  showToast(say('startedAgain'));
  startGame(replay, { layout: replay.layout });
  if (first) makeMoves([{ action: 'dig', row: first.row, col: first.col }]);
}

/** @param {Move[]} moves */
export function makeMoves(moves) {
  if (!queue || !canMove()) return;
  overlay.lights.clear();
  clearNote();
  queue.add(moves);
  showGame(queue);
}

/** The size last played, unless what is stored is no board. */
export function rememberedSize() {
  const { rows, cols, mines } = settings;
  const isBoard =
    [rows, cols, mines].every((count) => Number.isInteger(count) && count > 0) &&
    Math.max(rows, cols) <= Number(inputById('rows').max) &&
    mines < rows * cols;
  return isBoard ? { rows, cols, mines } : DIFFICULTIES.easy;
}

/** Goes on with the game that this browser last played, or else starts one. */
export async function resumeGame() {
  const { gameId } = loadObject('mine_game');
  const size = rememberedSize();
  if (!gameId) return newGame(size);

  const signal = beginScene('play');
  setState(blankState(size));
  render();
  try {
    const state = await get('state', { gameId }, signal);
    changeSettings({ rows: state.rows, cols: state.cols, mines: state.mines });
    if (!hasEnded(state)) showToast(say(state.version ? 'resumed' : 'started'));
    queue = new MoveQueue(state, signal, handleChange, handleRefusal);
    queue.open(state);
  } catch (error) {
    if (error instanceof Refusal) newGame(size, say('expired'));
    else reportFailure(error);
  }
}
