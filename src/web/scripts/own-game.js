/** The tab's own game: starting one, and resuming it. */
import { hasEnded } from '../../client/game.js';
import { account, accountKnown, startAsPlayer } from '../players/account.js';
import { pauseGame } from '../teach/pause.js';
import { DIFFICULTIES, difficultyOf, MOST_LINES } from './difficulties.js';
import { makeMoves, playGame } from './game.js';
import { say } from './language.js';
import { leaveScreen } from './navigation.js';
import { showToast } from './notices.js';
import { render } from './screen.js';
import { server } from './server.js';
import { flagMode, setFlagMode } from './state.js';
import { changeSettings, loadObject, settings, updateObject } from './storage.js';
import { holdGame, tabGame } from './tabs.js';
import { dropGame } from './undo.js';

/** @import { OwnState, Replay, Size, State } from '../api.js' */
/** @import { Plan } from './game.js' */

const NOT_DEALT_KEY = 'mine_not_dealt';
/** By `watchId`, the games that the no-guess switch does not follow. Storage may be full. */
const notDealt = loadObject(NOT_DEALT_KEY);

/** @param {{watchId: string}} game from a file or played again, which shows no choice of deal */
export function noteNotDealt({ watchId }) {
  notDealt[watchId] = true;
  updateObject(NOT_DEALT_KEY, { [watchId]: true });
}

/**
 * Makes a game that is in play the tab's own.
 * @param {string} gameId
 * @param {boolean} [isKept] the one that it replaces can be found again, so is not resigned
 */
export function takeGame(gameId, isKept) {
  if (!isKept) dropGame();
  holdGame({ gameId });
  leaveScreen();
  resumeGame();
}

/** @param {Size} size which the next new game is to have */
const rememberSize = ({ rows, cols, mines }) => changeSettings({ rows, cols, mines });

function replaceExpired() {
  holdGame({});
  newGame(settings, say('expired'));
}

/**
 * A game counts for the account that started it, so after a change of account it is started afresh.
 * @param {OwnState} untouched
 */
function restartAsAccount(untouched) {
  if (!untouched.ranked || untouched.accountId === account?.accountId) return;
  const wasFlagging = flagMode;
  newGame(untouched);
  setFlagMode(wasFlagging);
}

const OWN_GAME = { onFirstUse: restartAsAccount, onEnd: holdGame, onExpired: replaceExpired };

/**
 * Puts a new game in the place of the tab's own, which can be taken back for a while.
 * @param {Pick<Plan, 'look' | 'open' | 'isUntouched'>} start
 */
export function startGame(start) {
  dropGame();
  holdGame({});
  leaveScreen();
  rememberSize(start.look);
  const onOpen = (/** @type {OwnState} */ state) => {
    holdGame(state);
    if (state.noGuess !== settings.noGuess) noteNotDealt(state);
  };
  playGame({ ...start, onOpen, ...OWN_GAME });
}

/**
 * @param {Parameters<typeof server.start>[0]} fields
 * @param {AbortSignal} signal
 */
export const startOnServer = (fields, signal) =>
  startAsPlayer((who) => server.start({ ...who, ...fields }, { signal }));

/**
 * @param {Size & Partial<State>} look
 * @param {Parameters<typeof server.start>[0]} fields
 */
function startUntouched(look, fields) {
  startGame({ look, open: (signal) => startOnServer(fields, signal), isUntouched: true });
}

/**
 * @param {Size} size
 * @param {string} greeting
 */
export function newGame({ rows, cols, mines } = settings, greeting = say('started')) {
  const { noGuess } = settings;
  const board = { rows, cols, mines, noGuess };
  const difficulty = difficultyOf(board);
  startUntouched(board, difficulty === 'custom' ? board : { difficulty, noGuess });
  showToast(greeting);
}

/** @param {Replay} replay */
export function playAgain({ rows, cols, mines, layout, moves }) {
  const first = moves.find((move) => move.action === 'dig' && move.changes.length);
  startUntouched({ rows, cols, mines, ranked: false }, { layout });
  if (!first) return;
  const [row, col] = [Number(first.row), Number(first.col)];
  if (layout[row][col] === '*') return; // A board from a file does not protect its first dig.
  showToast(say('startedAgain'));
  makeMoves([{ action: 'dig', row, col }]);
}

/** The size last played, unless what is stored is no board. */
function rememberedSize() {
  const { rows, cols, mines } = settings;
  const isBoard =
    [rows, cols, mines].every((count) => Number.isInteger(count) && count > 0) &&
    Math.max(rows, cols) <= MOST_LINES &&
    mines < rows * cols;
  return isBoard ? { rows, cols, mines } : DIFFICULTIES.easy;
}

/** @param {OwnState} state */
function welcomeBack(state) {
  holdGame(state);
  rememberSize(state);
  if (!notDealt[state.watchId]) changeSettings({ noGuess: state.noGuess });
  render();
  if (hasEnded(state)) return;
  if (state.paused) pauseGame();
  // The first click on a board from a file is not safe, and only its being custom hints at that.
  const isNew = !state.version && state.ranked;
  showToast(say(isNew ? 'started' : state.ranked ? 'resumed' : 'resumedUnranked'));
}

/** Goes on with the tab's game, or else starts one. */
export function resumeGame() {
  const { gameId, isSeen } = tabGame();
  const look = { ...rememberedSize(), noGuess: settings.noGuess };
  rememberSize(look);
  if (!gameId) return newGame();
  accountKnown(); // If storage is full, only the cookie has it.
  playGame({
    look,
    isSeen,
    open: (signal) => server.resume(gameId, { signal }),
    onOpen: welcomeBack,
    ...OWN_GAME,
  });
}
