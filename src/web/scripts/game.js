/** Plays a game: takes its moves, and shows what the server makes of them. */
import { isRefusal, onAbort, Refusal, Unreachable } from '../../client/client.js';
import { applyChanges, Game, hasEnded } from '../../client/game.js';
import { describeCell, indexOfCell, isClosedIn, jumpTo, overlay, targetsOf } from './board.js';
import { refreshChances } from './chances.js';
import { byId } from './dom.js';
import { joinSentences } from './format.js';
import { fitBoard } from './frame.js';
import { presentHint } from './hints.js';
import { say } from './language.js';
import { announce, clearNote, showToast } from './notices.js';
import { finishGame } from './result.js';
import { beginScene, sceneSignal, showLoading } from './scene.js';
import { render } from './screen.js';
import { CATCH_UP, offerRetry, reportFailure, server } from './server.js';
import { playSound } from './sound.js';
import {
  blankState, current, forgetStart, gameOver, lastCell, setFlagMode, setState,
} from './state.js';
import { loadUnsent, storeUnsent, UNSENT_KEY } from './unsent.js';

/** @import { Change, Move, OwnState, Size, State } from '../api.js' */

/**
 * @typedef {object} Plan
 * @property {Size & Partial<State>} look what shows until the server has answered
 * @property {(signal: AbortSignal) => Promise<OwnState>} open starts the game, or reads it
 * @property {boolean} [isUntouched] the board is as it looks, so clicks can be kept for it
 * @property {boolean} [isSeen] the player has been shown how it ended
 * @property {(state: OwnState) => void} [onOpen]
 * @property {(state: OwnState) => void} [onFirstUse] may put another game in its place
 * @property {(state: OwnState) => void} [onEnd]
 * @property {() => void} onExpired
 */

const MARK_SYMBOLS = { flag: 'F', question: '?', none: '#' };
const MOST_CELLS_SPOKEN = 8;
const CATCH_UP_MS = 10000;
/** A pause that was called off on its way may still be stored, and is looked for after this. */
const LATE_PAUSE_MS = 3000;

/** @type {Plan} */
let plan;
/** @type {Game | null} */
let game = null;
/**
 * Clicks that wait for the server to start the game. Null where there can be none.
 * @type {Move[] | null}
 */
let earlyMoves = null;
let gameOpened = Promise.resolve();
/** Withdraws the notice of the last failure, and does again what failed. */
let retryFailed = () => {};

export const canMove = () => (game ?? earlyMoves) !== null && !gameOver;

export const pendingMoves = () => game?.pending ?? earlyMoves ?? [];

/** Shows the server's state, and on top of it the moves that are still on their way. */
function showGame() {
  const state = game?.state ?? current;
  const pending = pendingMoves();
  /** @type {Change[]} */
  const marks = [];
  for (const { row = 0, col = 0, mark } of pending) {
    if (mark && '#F?'.includes(state.board[row][col])) marks.push([row, col, MARK_SYMBOLS[mark]]);
  }
  const shown = { ...state, board: applyChanges(state.board, marks) };
  const opening = pending.flatMap(targetsOf).filter((cell) => isClosedIn(shown, cell));
  overlay.opening = new Set(opening.map(indexOfCell));
  byId('hint').setAttribute('aria-busy', `${pending.some((move) => move.action === 'hint')}`);
  setState(state, shown.board);
  render();
}

/**
 * What the moves have opened or set off, for a screen reader.
 * @param {State} before
 * @param {Move[]} applied
 */
function describeOutcome(before, applied) {
  const targets = applied[0]?.action === 'hint' ? lastCell(current) : applied.flatMap(targetsOf);
  const opened = current.opened - before.opened;
  const labels = targets
    .filter(({ row, col }) => /^[#?F][\dX]/.test(before.board[row][col] + current.board[row][col]))
    .map(describeCell);
  const spoken = [...new Set(labels)].slice(-MOST_CELLS_SPOKEN);
  return joinSentences([...spoken, opened > 1 ? say('opened', opened) : '']);
}

/**
 * @param {OwnState} before
 * @param {Move[]} applied
 */
function handleChange(before, applied) {
  if (!game || hasEnded(before)) return;
  const { state } = game;
  const isElsewhere = state.version > before.version + applied.length;
  const opened = state.opened - before.opened;
  if (isElsewhere) {
    forgetStart();
    overlay.chances = null;
    overlay.lights.clear();
    clearNote();
  }
  showGame();
  if (applied.length || before === state || hasEnded(state)) storeUnsent(game);

  const outcome = describeOutcome(before, applied);
  if (applied[0]?.action === 'hint') presentHint(before, state, applied[0]).catch(reportFailure);
  else if (isElsewhere && !hasEnded(state)) showToast(say('movedElsewhere'));
  else if (opened && !hasEnded(state)) playSound(opened > 1 ? 'flood' : 'open');

  if (hasEnded(state)) {
    plan.onEnd?.(state);
    finishGame(isElsewhere ? 'elsewhere' : 'here', outcome);
  } else if (opened) {
    announce(outcome);
    refreshChances();
  }
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal of the game that it befell
 * @param {() => void} [retry] for a failure that holds the game up
 */
function handleFailure(error, signal, retry) {
  if (signal.aborted) return;
  if (isRefusal(error, 'unknown_game')) return plan.onExpired();
  if (isRefusal(error, 'game_over')) return catchUp();
  if (!retry) return reportFailure(error);
  const withdraw = offerRetry(error, () => retryFailed(), signal);
  retryFailed = () => {
    retryFailed = () => {};
    withdraw();
    retry();
  };
}

/**
 * Every call of one run of the queue gets the same promise, whose failure is handled once.
 * @type {Promise<unknown> | undefined}
 */
let lastRun;

/** @param {Move[]} moves */
function sendMoves(moves) {
  if (!game) return earlyMoves?.push(...moves);
  const signal = sceneSignal();
  const run = game.play(...moves);
  storeUnsent(game);
  if (run === lastRun) return;
  (lastRun = run).catch((error) => {
    const isStuck = error instanceof Refusal && pendingMoves().length;
    handleFailure(error, signal, isStuck ? () => sendMoves([]) : undefined);
  });
}

/** Call before the game is moved in or shared. Resolves when it, or its successor, has opened. */
export function claimGame() {
  if (game && !game.state.version && !game.pending.length) plan.onFirstUse?.(game.state);
  return gameOpened;
}

/** @param {Move[]} moves */
export function makeMoves(moves) {
  if (!canMove()) return;
  claimGame();
  overlay.lights.clear();
  clearNote();
  sendMoves(moves);
  retryFailed();
  showGame();
}

/** @param {AbortSignal} signal */
async function openGame(signal) {
  showLoading(!earlyMoves);
  let state;
  try {
    state = await plan.open(signal);
    signal.throwIfAborted();
  } catch (error) {
    return handleFailure(error, signal, () => openGame(signal));
  }
  const { unsent, applied, before } = loadUnsent(state);
  const moves = [...unsent, ...pendingMoves()];
  game = new Game(server, state, { signal, onChange: handleChange });
  showLoading(false);
  sendMoves(hasEnded(state) ? [] : moves);
  showGame();
  lastCell(state).forEach(jumpTo);
  plan.onOpen?.(state);
  if (before && applied.length === 1) presentHint({ ...state, ...before }, state, applied[0]);
  if (!hasEnded(state)) return;
  plan.onEnd?.(state);
  finishGame(plan.isSeen ? 'earlier' : applied.length ? 'here' : 'elsewhere');
}

/**
 * Puts a game on the screen at once, and plays it as soon as the server has answered.
 * @param {Plan} next
 */
export function playGame(next) {
  const signal = beginScene('play');
  onAbort(signal, () => {
    game = earlyMoves = null;
    retryFailed = () => {};
  });
  plan = next;
  earlyMoves = plan.isUntouched ? [] : null;
  setFlagMode(false);
  setState(blankState(plan.look));
  showGame();
  fitBoard();
  gameOpened = openGame(signal);
}

/**
 * Pauses the game, after the moves on their way: any that came later would end the pause.
 * @param {AbortSignal} signal calls it off, unless the server already has it
 */
export async function stopClock(signal) {
  const paused = game;
  if (!paused) return;
  const { gameId } = await paused.play();
  try {
    await server.post('pause', { gameId }, { signal });
  } finally {
    // A move may have ended the pause by now, so that no state will tell of it.
    if (game === paused) forgetStart();
    catchUp();
    if (signal.aborted) setTimeout(catchUp, LATE_PAUSE_MS);
  }
}

/** Reads the game again, since another tab may have moved in it. */
function catchUp() {
  if (!game || gameOver || document.hidden) return;
  const signal = sceneSignal();
  // The player has not asked for this, and the next move would catch up too.
  game.refresh({ isQuiet: true, patienceMs: CATCH_UP_MS }).catch((error) => {
    if (!(error instanceof Unreachable)) handleFailure(error, signal);
  });
}

export function bindGame() {
  document.addEventListener('visibilitychange', catchUp);
  addEventListener('focus', catchUp);
  addEventListener(CATCH_UP, catchUp);
  addEventListener('storage', ({ key, oldValue }) => {
    if (key === UNSENT_KEY && oldValue?.includes(`${current.gameId}`)) catchUp();
  });
}
