/** The end of the player's game: the celebration or the verdict, and the dialog of figures. */
import { lightCells, renderBoard } from './board.js';
import { openDialog } from './dialogs.js';
import { describeDifficulty } from './difficulties.js';
import { byId, create, inputById, setText } from './dom.js';
import { throwConfetti } from './effects.js';
import { formatStats, formatTime } from './format.js';
import { say } from './language.js';
import { announce, showNote, showToast } from './notices.js';
import { keepPersonalBest, refreshRecords } from './records.js';
import { progressPercent, sceneSignal } from './screen.js';
import { get, post, reportFailure, sleep } from './server.js';
import { watchLink } from './share.js';
import { playSound } from './sound.js';
import { current, gameWon, HINTS_PER_GAME, hintsLeft, score } from './state.js';
import { changeSettings, settings } from './storage.js';
import { judgeLoss } from './verdict.js';

const RESULT_DELAY_MS = 600;

let writeVerdict = () => '';

/** @returns {Promise<import('../api.js').Replay>} */
export const fetchReplay = () => get('replay', { watchId: current.watchId }, sceneSignal());

export function openResult() {
  const figures = [
    [say('difficulty'), describeDifficulty(current)],
    [say('time'), formatTime(current.elapsedMs)],
    [say('score'), `${score}`],
    gameWon
      ? [say('hintsUsed'), `${HINTS_PER_GAME - hintsLeft} / ${HINTS_PER_GAME}`]
      : [say('progress'), `${progressPercent()}%`],
    ...formatStats(current),
  ];
  byId('figures').replaceChildren(
    ...figures.map(([name, value]) =>
      create('div', {}, create('dt', {}, name), create('dd', {}, value)),
    ),
  );
  setText('result-title', say(gameWon ? 'won' : 'lost'));
  setText('verdict', writeVerdict());
  setText('rank', say('rank', current.record?.rank ?? ''));
  byId('name-form').hidden = !current.record;
  inputById('player-name').value = settings.player;
  byId('open-replay').setAttribute('href', watchLink(`${current.watchId}`));
  openDialog('result-dialog');
}

async function presentVerdict() {
  const signal = sceneSignal();
  const verdict = await judgeLoss(await fetchReplay(), signal);
  if (!verdict) return;
  writeVerdict = verdict.write;
  setText('verdict', writeVerdict());
  showNote(writeVerdict);
  lightCells(verdict.safe, 'safe');
  renderBoard();
}

export async function finishGame() {
  const signal = sceneSignal();
  writeVerdict = () => '';
  playSound(gameWon ? 'won' : 'lost');
  announce(say(gameWon ? 'won' : 'lost'));
  if (gameWon) {
    throwConfetti();
    if (keepPersonalBest(current)) showToast(say('newBest'));
    refreshRecords();
  } else {
    presentVerdict().catch(reportFailure);
  }
  await sleep(RESULT_DELAY_MS);
  if (signal.aborted) return;
  openResult();
  // The dialog shows the remembered name, which a game that began before it was saved lacks.
  if (current.record && settings.player && !current.player) await saveName();
}

export async function saveName() {
  const input = inputById('player-name');
  if (!input.validity.valid) return;
  const fields = { gameId: current.gameId, player: input.value };
  const { player } = await post('player', fields);
  changeSettings({ player: player ?? '' });
  showToast(say('saved'));
  refreshRecords();
}
