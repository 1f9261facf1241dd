/** Draws everything that follows from the state: the board, the counters and the buttons. */
import { onAbort } from '../../client/client.js';
import { lightCells, overlay, panTo, renderBoard } from './board.js';
import { closeDialog, rescueFocus } from './dialogs.js';
import { DIFFICULTIES, describeSize } from './difficulties.js';
import { byId, create, findAll, inputById, setPageClass, setPressed, setText } from './dom.js';
import { endingOf, formatClock } from './format.js';
import { onLanguage, say } from './language.js';
import { clearNote } from './notices.js';
import {
  cellsRevealed, current, difficulty, flagMode, flagsPlaced, gameOver, hintsLeft, isRunning,
  lastCell, score, seconds, setState, totalSafeCells, updateSeconds,
} from './state.js';

/** @import { Position, State } from '../api.js' */
/** @import { Difficulty } from './difficulties.js' */

/**
 * The player's own game, another's as it happens, one that has ended, or no game at all.
 * @type {'play' | 'live' | 'replay' | 'panel'}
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
  closeDialog();
  const hadFocus = document.activeElement !== document.body;
  scene.abort();
  scene = new AbortController();
  screenMode = mode;
  overlay.opening.clear();
  overlay.lights.clear();
  overlay.chances = null;
  clearNote();
  showLoading(false);
  setPageClass('panel', mode === 'panel');
  byId('panel').hidden = mode !== 'panel';
  setPageClass('watch', mode !== 'play');
  byId('player').hidden = byId('replay-tools').hidden = mode !== 'replay';
  // By then the caller has drawn the scene.
  if (hadFocus) queueMicrotask(rescueFocus);
  return scene.signal;
}

/**
 * Shows a screen that has no board. `draw` gives its content, and is called again on a change of
 * language. Returns the scene's signal, and the function that draws it anew.
 * @param {() => string} writeTitle
 * @param {() => (Node | string)[]} draw
 */
export function showPanel(writeTitle, draw) {
  const signal = beginScene('panel');
  const redraw = () => {
    if (signal.aborted) return;
    const hadFocus = byId('panel').contains(document.activeElement);
    const { id } = /** @type {Element} */ (document.activeElement);
    setText('watched', writeTitle());
    byId('panel').replaceChildren(...draw());
    if (hadFocus) (document.getElementById(id) ?? byId('panel')).focus({ preventScroll: true });
  };
  onAbort(signal, onLanguage(redraw));
  redraw();
  return { signal, redraw };
}

/**
 * Covers a board that is not yet the real one.
 * @param {boolean} isLoading
 */
export function showLoading(isLoading) {
  byId('loading').hidden = !isLoading;
  byId('board').setAttribute('aria-busy', `${isLoading}`);
}

export const sceneSignal = () => scene.signal;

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
  inputById('no-guess').checked = Boolean(current.noGuess);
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
  const latest = lastCell(state);
  setState(state);
  overlay.lights.clear();
  lightCells(latest, 'latest');
  lightCells(safe, 'safe');
  render();
  latest.forEach(panTo);
}
