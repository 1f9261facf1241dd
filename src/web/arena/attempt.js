/** Plays an attempt at a challenge: the countdown, the board, and a race's rivals beside it. */
import { isRefusal, onAbort, Refusal, sleep } from '../../client/client.js';
import { hasEnded } from '../../client/game.js';
import { withAccount } from '../players/account.js';
import { nameOfPlayer } from '../players/identity.js';
import { focusBoard, refitBoard } from '../scripts/board.js';
import { activeDialog } from '../scripts/dialogs.js';
import { byId, create, setPageClass, setText } from '../scripts/dom.js';
import { playGame } from '../scripts/game.js';
import { endingOf, joinSentences } from '../scripts/format.js';
import { ignoreEcho, raiseGuard } from '../scripts/guard.js';
import { onLanguage, say } from '../scripts/language.js';
import { announce, raiseNote, showNote, showToast } from '../scripts/notices.js';
import { finishGame } from '../scripts/result.js';
import { sceneSignal } from '../scripts/scene.js';
import { render } from '../scripts/screen.js';
import { reportFailure, requestCatchUp, server } from '../scripts/server.js';
import { playSound } from '../scripts/sound.js';
import { current, gameOver, setState } from '../scripts/state.js';
import { formatTimeLeft, msUntil, nextSecond, noteServerTime, secondsUntil } from './clock.js';
import { followRace, leaveDeleted } from './follow.js';
import { assemble, patchChildren } from './panel.js';
import { describeEntry, drawLanes, isMe, myEntry, nameChallenge, offerBoard } from './standings.js';
import { sayArena } from './words.js';

/** @import { Challenge } from './standings.js' */

const MOST_RIVALS = 6;
const NOT_OPEN_RETRY_MS = 200;

/** What follows an attempt that has ended: the next board, or the standings. */
export let leaveAttempt = () => {};

/**
 * Waits for a race to open, and starts or resumes the attempt.
 * @param {Challenge} challenge
 * @param {number | undefined} boardNumber
 * @param {AbortSignal} signal
 */
async function openAttempt({ challengeId, opensAt }, boardNumber, signal) {
  while (secondsUntil(opensAt)) {
    const count = `${secondsUntil(opensAt)}`;
    setText('countdown', count);
    // A live region of its own would appear with the first number, and so not speak it.
    announce(count);
    playSound('open');
    await nextSecond(opensAt, signal);
  }
  setText('countdown', '');
  for (;;) {
    try {
      const start = () => server.post('start', { challengeId, boardNumber }, { signal });
      return /** @type {import('../api.js').OwnState} */ (await withAccount(start));
    } catch (error) {
      // Another replica's clock may be a little behind.
      if (!isRefusal(error, 'not_open')) throw error;
      await sleep(NOT_OPEN_RETRY_MS, signal);
    }
  }
}

/** @param {Challenge} race */
function drawRivals(race) {
  const me = myEntry(race);
  const leaders = race.standings.slice(0, MOST_RIVALS);
  if (me && !leaders.includes(me)) leaders.splice(-1, 1, me);
  const isOver = race.status === 'closed';
  const left = isOver ? sayArena('over') : sayArena('closesIn', formatTimeLeft(race.closesAt));
  const line = create('p', {}, race.status === 'waiting' ? sayArena('players', race.total) : left);
  patchChildren(byId('rivals'), assemble('div', '', line, drawLanes(race, leaders, () => '')));
}

/**
 * @param {Challenge} before
 * @param {Challenge} race
 */
function announceFinishers(before, race) {
  const finishers = (/** @type {Challenge} */ { standings }) =>
    standings.filter((entrant) => entrant.status === 'finished' && !isMe(entrant));
  const known = finishers(before).map(({ accountId }) => accountId);
  const news = finishers(race)
    .filter(({ accountId }) => !known.includes(accountId))
    .map((entrant) => `${nameOfPlayer(entrant)} ${describeEntry(race, entrant)}`);
  if (news.length) announce(joinSentences(news));
}

/**
 * Once the challenge has closed, shows the attempt as lost, or without its seal.
 * @param {AbortSignal} signal
 */
async function noticeClose(signal) {
  if (!gameOver) return requestCatchUp();
  // The buttons of an open result must stay where they are.
  if (!current.sealed || activeDialog || document.hidden) return;
  const state = await server.resume(`${current.gameId}`, { signal, isQuiet: true });
  if (state.sealed || activeDialog) return;
  setState(state);
  render();
  await finishGame('earlier');
}

/**
 * @param {Challenge} challenge
 * @param {number | undefined} boardNumber by default the one in play, or else the next
 * @param {() => unknown} showStandings
 */
export async function playAttempt(challenge, boardNumber, showStandings) {
  const { challengeId, race, boards, rows, cols, mines } = challenge;
  const nextNumber = () => Number(current.boardNumber) + 1;
  // Only a race has events to tell of its close.
  const isOpen = () => challenge.status !== 'closed' && msUntil(challenge.closesAt) > 0;
  const hasNext = () => nextNumber() <= boards && isOpen();
  const describeTurn = () => {
    const turn = current.boardNumber ?? boardNumber;
    return boards > 1 && turn ? sayArena('boardOf', turn, boards) : '';
  };
  const leaveWith = (/** @type {string} */ reason) => {
    showStandings();
    showToast(reason);
    raiseGuard('guard-board');
  };
  const fail = (/** @type {unknown} */ error) =>
    isRefusal(error, 'unknown_challenge') ? leaveDeleted(challenge) : reportFailure(error);
  // A race tells of a removal by its events.
  const noticeRemoval = async () => {
    const options = { signal: sceneSignal(), isQuiet: true };
    const read = () => server.get('challenge', { challengeId, limit: 1 }, options);
    if ((await withAccount(read)).you === null) leaveWith(sayArena('removedFromChallenge'));
  };
  const label = () => {
    const onward = hasNext() ? offerBoard(nextNumber(), boards) : sayArena('standings');
    // The number comes first, since a long title is cut short.
    setText('watched', [describeTurn(), nameChallenge(challenge)].filter(Boolean).join(' · '));
    setText('restart', onward);
    setText('go-on', onward);
    if (race) drawRivals(challenge);
  };
  const dress = (/** @type {boolean} */ on) => {
    setPageClass('entered', on);
    setPageClass('racing', on && race);
  };

  ignoreEcho();
  playGame({
    look: { rows, cols, mines, challengeId },
    isSeen: true,
    open: (scene) =>
      openAttempt(challenge, boardNumber, scene).catch((error) => {
        const isFinal = error instanceof Refusal && error.problem.status < 500;
        if (isRefusal(error, 'unknown_challenge')) leaveDeleted(challenge);
        else if (isRefusal(error, 'not_allowed')) leaveWith(sayArena('shutOut'));
        else if (isRefusal(error, 'invalid_request')) leaveWith(sayArena('otherAccount'));
        else if (isFinal) leaveWith(`⚠️ ${error.problem.message}`);
        throw error;
      }),
    onOpen(state) {
      label();
      if (hasEnded(state)) return showNote(() => sayArena('spent'));
      playSound('flood');
      announce(joinSentences([describeTurn(), say('opened', state.opened)]));
      focusBoard();
    },
    onEnd(state) {
      if (!race && endingOf(state) === 'resigned') noticeRemoval().catch(fail);
      if (!state.tooFast) return;
      showNote(() => sayArena('tooFast'));
      raiseNote();
    },
    onExpired: () => leaveWith(sayArena('gone')),
  });

  const signal = sceneSignal();
  leaveAttempt = () => {
    ignoreEcho();
    return hasNext() ? playAttempt(challenge, nextNumber(), showStandings) : showStandings();
  };
  onAbort(signal, onLanguage(label));
  onAbort(signal, () => {
    dress(false);
    setText('countdown', '');
    setText('restart', say('startNewGame'));
  });
  dress(true);
  // The rivals' room is fixed here, so that nothing they do can move the board.
  const rivalRows = Math.ceil(Math.min(challenge.total, MOST_RIVALS) / 2);
  byId('rivals').style.setProperty('--rows', `${rivalRows}`);
  label();
  refitBoard();
  scrollTo(0, 0);

  const follow = (/** @type {Challenge} */ next) => {
    noteServerTime(next);
    if (myEntry(challenge) && !myEntry(next)) return leaveWith(sayArena('removed'));
    if (!gameOver) announceFinishers(challenge, next);
    const isJustOver = next.status === 'closed' && challenge.status === 'open';
    if (isJustOver) showToast(sayArena('over'));
    challenge = next;
    label();
  };
  if (race) followRace(challengeId, follow, signal).catch(fail);
  for (;;) {
    await nextSecond(challenge.closesAt, signal);
    label();
    if (msUntil(challenge.closesAt) <= 0) await noticeClose(signal);
  }
}
