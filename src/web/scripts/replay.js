/** The replay player. Each move lists the cells that it changed, so playing it needs no rules. */
import { onAbort } from '../../client/client.js';
import { retryFrom } from '../teach/retry.js';
import { fetchReview } from '../teach/review.js';
import { bindTimeline, markTimeline, showLesson } from '../teach/timeline.js';
import { describeCell } from './board.js';
import { byId, inputById, onClick, setText } from './dom.js';
import { endingOf, formatStats, formatTime, joinSentences, keepTogether } from './format.js';
import { fitBoard } from './frame.js';
import { onLanguage, say } from './language.js';
import { canName, openNaming } from './names.js';
import { announce, showNote } from './notices.js';
import { playAgain } from './own-game.js';
import { beginScene } from './scene.js';
import { renderWatched } from './screen.js';
import { reportFailure, saveFile, server } from './server.js';
import { countSymbols, current, lastCell } from './state.js';
import { boardAfter, judgeLoss } from './verdict.js';

/** @import { Replay, State } from '../api.js' */

/** Playback keeps the player's pace, but for long thoughts and a bot's bursts. */
const SHORTEST_PAUSE_MS = 40;
const LONGEST_PAUSE_MS = 2000;

/** @type {Replay} */
let recording;
/** @type {import('./verdict.js').Verdict | null} */
let recordedVerdict = null;
let movesShown = 0;
/** The timer of the next move; 0 while paused. */
let playback = 0;

const isAtEnd = () => movesShown === recording.moves.length;

function writeSummary() {
  const figures = [[say('time'), formatTime(recording.elapsedMs)], ...formatStats(recording)];
  return [
    say(endingOf(recording)),
    figures.map((figure) => keepTogether(figure.join(': '))).join('\xa0· '),
    recordedVerdict?.write() ?? '',
  ].join('\n').trim();
}

/**
 * @param {number} count of moves, short of the last
 * @returns {State}
 */
function stateAfter(count) {
  const lastMove = recording.moves[count - 1];
  const board = boardAfter(recording, count);
  const opened = countSymbols(board, /\d/g);
  const elapsedMs = lastMove?.atMs ?? 0;
  return { ...recording, status: 'playing', lastMove, board, opened, elapsedMs, score: null };
}

/**
 * @param {number} count of moves
 * @param {boolean} [isSpoken] says which move this is, unless there is a lesson to say
 */
function seek(count, isSpoken) {
  movesShown = Math.max(0, Math.min(count, recording.moves.length));
  if (isAtEnd()) renderWatched(recording, recordedVerdict?.safe);
  else renderWatched(stateAfter(movesShown));
  const step = `${movesShown} / ${recording.moves.length}`;
  if (isSpoken) announce(joinSentences([step, ...lastCell(current).map(describeCell)]));
  showLesson(playback ? undefined : movesShown);
  inputById('position').value = `${movesShown}`;
  setText('step', step);
}

function labelPlayPause() {
  setText('play-pause', playback ? '⏸️' : '▶️');
  byId('play-pause').setAttribute('aria-label', say(playback ? 'pause' : 'play'));
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(playback);
  playback = 0;
  if (playing && !isAtEnd()) {
    const { moves } = recording;
    const pause = movesShown ? moves[movesShown].atMs - moves[movesShown - 1].atMs : 500;
    const atOwnPace = Math.max(SHORTEST_PAUSE_MS, Math.min(pause, LONGEST_PAUSE_MS));
    playback = setTimeout(() => {
      seek(movesShown + 1);
      setPlaying(true);
    }, atOwnPace / parseFloat(inputById('speed').value));
  }
  labelPlayPause();
}

/** @param {number} count of moves */
function pauseAt(count) {
  setPlaying(false);
  seek(count, true);
}

/**
 * @param {Replay} replay
 * @param {boolean} fromStart plays it; otherwise it waits at its end
 */
export function showReplay(replay, fromStart) {
  const signal = beginScene('replay');
  onAbort(signal, () => {
    setPlaying(false);
    showLesson();
  });
  recording = replay;
  inputById('position').max = `${replay.moves.length}`;
  recordedVerdict = null;
  byId('replay-name').hidden = !canName(replay.watchId);
  markTimeline(replay.moves.length);
  seek(fromStart ? 0 : Infinity);
  setPlaying(fromStart);
  showNote(writeSummary);
  fitBoard();
  fetchReview(replay, signal)
    .then((review) => {
      markTimeline(replay.moves.length, review);
      seek(movesShown);
    })
    .catch(reportFailure);
  judgeLoss(replay, signal)
    .then((verdict) => {
      recordedVerdict = verdict;
      showNote();
      seek(movesShown);
    })
    .catch(reportFailure);
}

export function bindReplay() {
  onClick('step-back', () => pauseAt(movesShown - 1));
  onClick('step-on', () => pauseAt(movesShown + 1));
  onClick('play-pause', () => {
    if (isAtEnd()) seek(0);
    setPlaying(!playback);
    seek(movesShown);
  });
  byId('speed').addEventListener('change', () => setPlaying(Boolean(playback)));
  bindTimeline(pauseAt);
  onClick('retry', () => retryFrom(recording, movesShown));
  byId('position').addEventListener('input', () => pauseAt(Number(inputById('position').value)));
  onClick('replay-again', () => playAgain(recording));
  onClick('replay-name', () => openNaming(recording.watchId));
  for (const format of /** @type {const} */ (['rawvf', 'mbf'])) {
    onClick(format, () => {
      const file = server.download('replay', { watchId: recording.watchId, format });
      return saveFile(file, `minesweeper.${format}`);
    });
  }
  onLanguage(labelPlayPause);
}
