/** Draws everything that follows from the state: the board, the counters and the buttons. */
import { lightCells, overlay, panTo, renderBoard } from './board.js';
import { closeDialog } from './dialogs.js';
import { DIFFICULTIES, describeSize } from './difficulties.js';
import { byId, create, findAll, setPageClass, setPressed, setText } from './dom.js';
import { formatClock } from './format.js';
import { say } from './language.js';
import { clearNote } from './notices.js';
import {
  cellsRevealed, current, difficulty, flagMode, flagsPlaced, gameOver, gameStarted, hintsLeft,
  score, seconds, setState, totalSafeCells, updateSeconds,
} from './state.js';

/** @import { Position, State } from '../api.js' */
/** @import { Difficulty } from './difficulties.js' */

/**
 * The player's own game, another's as it happens, or one that has ended.
 * @type {'play' | 'live' | 'replay'}
 */
export let screenMode = 'play';

/** Aborts when the game on the screen gives way to another, and so ends all work for it. */
let scene = new AbortController();

let nextTick = 0;

/**
 * Clears the screen for another game. Returns the signal that aborts when that one goes in turn.
 * @param {typeof screenMode} mode
 */
export function beginScene(mode) {
  scene.abort();
  scene = new AbortController();
  screenMode = mode;
  overlay.pressed.clear();
  overlay.lights.clear();
  overlay.chances = null;
  closeDialog();
  clearNote();
  setPageClass('watch', mode !== 'play');
  byId('player').hidden = byId('replay-tools').hidden = mode !== 'replay';
  return scene.signal;
}

export const sceneSignal = () => scene.signal;

export const progressPercent = () => Math.floor((100 * cellsRevealed) / totalSafeCells);

function renderTimer() {
  const running = gameStarted && !gameOver && screenMode !== 'replay';
  const untilNext = updateSeconds(running);
  setText('timer', formatClock(seconds));
  clearTimeout(nextTick);
  if (running) nextTick = setTimeout(renderTimer, untilNext);
}

function renderCounters() {
  const percent = progressPercent();
  setText('mines-left', current.mines - flagsPlaced);
  setText('score', score ?? '–');
  setText('percent', `${percent}%`);
  byId('progress').setAttribute('aria-valuenow', `${percent}`);
  byId('progress-fill').style.width = `${percent}%`;
}

function renderButtons() {
  for (const button of findAll('[data-difficulty]')) {
    setPressed(button, button.dataset.difficulty === difficulty);
  }
  setPageClass('flagging', flagMode);
  setPressed(byId('flag-mode'), flagMode);
  setText('mode', say(flagMode ? 'flagMode' : 'digMode'));
  setText('hints-left', hintsLeft);
  byId('hint').classList.toggle('spent', !hintsLeft);
  byId('chances').hidden = gameOver;
  byId('open-result').hidden = !gameOver || screenMode !== 'play';
  byId('board').classList.toggle('live', !gameOver && screenMode === 'play');
}

export function labelDifficulties() {
  for (const button of findAll('[data-difficulty]')) {
    const name = /** @type {Difficulty} */ (button.dataset.difficulty);
    const size = DIFFICULTIES[name];
    const detail = button.classList.contains('quiet')
      ? size && `${size.rows}×${size.cols}`
      : create('small', {}, describeSize(size));
    button.replaceChildren(`${say(name)} `, detail ?? '');
  }
}

export function render() {
  renderTimer();
  renderCounters();
  renderButtons();
  renderBoard();
}

/**
 * Shows a game that is being watched, and draws the eye to its last move.
 * @param {State} state
 * @param {Position[]} safe cells to outline
 */
export function renderWatched(state, safe = []) {
  const move = state.lastMove;
  const latest = typeof move?.row === 'number' ? [/** @type {Position} */ (move)] : [];
  setState(state);
  overlay.lights.clear();
  lightCells(latest, 'latest');
  lightCells(safe, 'safe');
  render();
  latest.forEach(panTo);
}
