/** Draws everything that follows from the state: the board, the counters and the buttons. */
import { lightCells, overlay, panTo, renderBoard } from './board.js';
import { byId, findAll, inputById, setPageClass, setPressed, setText } from './dom.js';
import { endingOf, formatClock } from './format.js';
import { say } from './language.js';
import { screenMode } from './scene.js';
import {
  cellsRevealed, current, difficulty, flagMode, flagsPlaced, gameOver, hintsLeft, isRunning,
  lastCell, score, seconds, setState, totalSafeCells, updateSeconds,
} from './state.js';
import { settings } from './storage.js';

/** @import { Position, State } from '../api.js' */

let nextTick = 0;

export const progressPercent = () => Math.floor((100 * cellsRevealed) / totalSafeCells);

function renderTimer() {
  const running = isRunning(current) && screenMode !== 'replay';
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
  inputById('no-guess').checked = settings.noGuess;
  byId('unranked').hidden = current.ranked !== false;
  setPageClass('flagging', flagMode);
  setPressed(byId('flag-mode'), flagMode);
  setText('mode', say(flagMode ? 'flagMode' : 'digMode'));
  setText('hints-left', hintsLeft);
  byId('hint').classList.toggle('spent', !hintsLeft);
  byId('chances').hidden = gameOver;
  byId('open-result').hidden = !gameOver || screenMode !== 'play';
  setPageClass('over', gameOver);
  setPageClass('attempt', Boolean(current.challengeId));
  setPageClass('sealed', Boolean(current.sealed));
  const hitMine = gameOver && endingOf(current) === 'lost';
  setPageClass('undoable', hitMine && screenMode === 'play' && !current.sealed);
  byId('board').classList.toggle('live', !gameOver && screenMode === 'play');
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
  const latest = lastCell(state);
  setState(state);
  overlay.lights.clear();
  lightCells(latest, 'latest');
  lightCells(safe, 'safe');
  render();
  latest.forEach(panTo);
}
