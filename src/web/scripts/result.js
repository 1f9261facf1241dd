/** The end of the player's game: the celebration or the verdict, and the dialog of figures. */
import { sleep } from '../../client/client.js';
import { msUntil } from '../arena/clock.js';
import { sayArena } from '../arena/words.js';
import { hasFasterWin } from '../players/account.js';
import { presentPlace, showPlace } from '../players/place.js';
import { drawReview, fetchReview } from '../teach/review.js';
import { sayTeach } from '../teach/words.js';
import { lightCells, renderBoard } from './board.js';
import { openDialog, rescueFocus } from './dialogs.js';
import { describeDifficulty } from './difficulties.js';
import { byId, create, setText } from './dom.js';
import { throwConfetti } from './effects.js';
import { endingOf, formatStats, formatTime, joinSentences } from './format.js';
import { say } from './language.js';
import { claimRecord, placeNameForm } from './names.js';
import { announce, showNote, showToast } from './notices.js';
import { keepPersonalBest, showRecordsOfGame } from './records.js';
import { sceneSignal } from './scene.js';
import { progressPercent } from './screen.js';
import { reportFailure, server } from './server.js';
import { watchLink } from './share.js';
import { playSound } from './sound.js';
import { current, gameWon, HINTS_PER_GAME, hintsLeft, score } from './state.js';
import { judgeLoss } from './verdict.js';

const RESULT_DELAY_MS = 600;

let writeTitle = () => '';
let writeVerdict = () => '';
/** @type {import('../teach/review.js').Review | undefined} */
let resultReview;

export const fetchReplay = () =>
  server.get('replay', { watchId: current.watchId }, { signal: sceneSignal() });

const listFigures = () => [
  [say('difficulty'), describeDifficulty(current)],
  [say('time'), formatTime(current.elapsedMs)],
  [say('score'), `${score}`],
  gameWon
    ? [say('hintsUsed'), `${HINTS_PER_GAME - hintsLeft} / ${HINTS_PER_GAME}`]
    : [say('progress'), `${progressPercent()}%`],
  ...formatStats(current),
];

function showReview() {
  const sealed = create('p', {}, sayTeach('sealed'));
  byId('review').replaceChildren(current.sealed ? sealed : drawReview(resultReview));
}

async function presentReview() {
  resultReview = await fetchReview(current, sceneSignal());
  showReview();
}

export function openResult() {
  showReview();
  showPlace();
  byId('figures').replaceChildren(
    ...listFigures().map(([name, value]) =>
      create('div', {}, create('dt', {}, name), create('dd', {}, value)),
    ),
  );
  setText('result-title', writeTitle());
  setText('verdict', writeVerdict());
  // The verdict may come late. Its box is as large as the longest would need, so nothing moves.
  const verdicts = [
    `${say('hadSafeCell', 255, 255)} ${say('outlined')}`,
    say('wasForced', 99, 99),
    say('wasCertain', 0, 99),
  ];
  byId('verdict-box').replaceChildren(
    byId('verdict'),
    ...verdicts.map((verdict) => create('p', { class: 'ghost' }, verdict)),
  );
  byId('verdict-box').hidden = endingOf(current) !== 'lost' || Boolean(current.sealed);
  placeNameForm(`${current.watchId}`, 'restart');
  byId('open-replay').setAttribute('href', watchLink(`${current.watchId}`));
  openDialog('result-dialog');
}

async function presentVerdict() {
  const signal = sceneSignal();
  writeVerdict = () => say('judging');
  let verdict;
  try {
    verdict = await judgeLoss(await fetchReplay(), signal);
  } catch (error) {
    signal.throwIfAborted();
    reportFailure(error);
  }
  const { write = () => say('noVerdict'), safe = [] } = verdict ?? {};
  writeVerdict = safe.length ? () => `${write()} ${say('outlined')}` : write;
  setText('verdict', writeVerdict());
  showNote(writeVerdict);
  lightCells(safe, 'safe');
  renderBoard();
}

/**
 * @param {'here' | 'elsewhere' | 'earlier'} where the game ended: by a move of this tab's, by
 *   another's, or before the player last saw it
 * @param {string} outcome of the last move, for a screen reader
 */
export async function finishGame(where, outcome = '') {
  const signal = sceneSignal();
  const ending = endingOf(current);
  writeTitle = () => say(where === 'elsewhere' ? `${ending}Elsewhere` : ending);
  // No tab can resign an attempt: the server does, at the close or for a removal or a new token.
  if (ending === 'resigned' && current.challengeId) {
    const phrase = msUntil(current.closesAt) <= 0 ? 'timeUp' : 'ended';
    writeTitle = () => sayArena(phrase);
  }
  writeVerdict = () => '';
  resultReview = undefined;
  if (!current.sealed) presentReview().catch(reportFailure);
  presentPlace(current, signal).catch(reportFailure);
  const figures = listFigures().map((figure) => figure.join(' '));
  announce(joinSentences([outcome, writeTitle(), ...figures]));
  if (where === 'here') {
    playSound(gameWon ? 'won' : 'lost');
    if (gameWon) throwConfetti();
  }
  if (gameWon) {
    claimRecord(current);
    if (keepPersonalBest(current) && !hasFasterWin(current)) showToast(say('newBest'));
    showRecordsOfGame();
  } else if (ending === 'lost' && !current.sealed) {
    presentVerdict().catch(reportFailure);
  }
  if (where === 'earlier' && !current.record) return rescueFocus();
  await sleep(RESULT_DELAY_MS, signal);
  openResult();
}
