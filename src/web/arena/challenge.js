/** The screen of one challenge, which is the daily, a friend's or a race. It keeps up to date. */
import { isRefusal, onAbort } from '../../client/client.js';
import { ACCOUNT_CHANGED, withAccount } from '../players/account.js';
import { nameOfPlayer } from '../players/identity.js';
import { create, createButton, setPageClass } from '../scripts/dom.js';
import { say } from '../scripts/language.js';
import { offsetIn } from '../scripts/navigation.js';
import { showToast } from '../scripts/notices.js';
import { offerRetry, server } from '../scripts/server.js';
import { copyLink } from '../scripts/share.js';
import { leaveDeadLink } from '../scripts/watch.js';
import { playAttempt } from './attempt.js';
import { formatTimeLeft, msUntil, nextSecond, noteServerTime } from './clock.js';
import { followRace, leaveDeleted, MOST_RACERS } from './follow.js';
import {
  actAsEntrant, admitToArena, ARENA_PAGE_ROWS, assemble, drawAccountNeed, drawPaging, quietLink,
  showLivePanel,
} from './panel.js';
import { describeRace, drawRace } from './race.js';
import {
  challengeLink, dayOf, describeBoards, drawLanes, isMe, myEntry, nameChallenge, offerBoard,
  writeBoast,
} from './standings.js';
import { sayArena } from './words.js';

/** @import { Challenge } from './standings.js' */

/** Only a race has a stream, and that ends soon after the race. */
const REREAD_MS = 10000;

/** @param {string} text a link, or lines that end in one */
function drawInvitation(text) {
  const field = { id: 'invitation', readonly: '', 'aria-label': say('share') };
  return assemble(
    'div',
    'invitation',
    assemble('div', '', assemble('p', 'ghost', text), create('textarea', field, text)),
    createButton('copy-invitation', sayArena('copy'), () => copyLink(field.id)),
  );
}

/** @param {Challenge} daily */
function drawOtherDays(daily) {
  const isToday = daily.status === 'open';
  // The date is the server's, so both ends are in UTC, where no time zone can shift it.
  const before = new Date(Date.parse(`${dayOf(daily)}`) - 1).toISOString().slice(0, 10);
  return quietLink({ challenge: `daily-${before}` }, sayArena(isToday ? 'yesterday' : 'dayBefore'));
}

/**
 * A challenge that each entrant starts when they like.
 * @param {Challenge} challenge
 * @param {URLSearchParams} query
 * @param {() => Promise<unknown>} play
 */
function drawUnraced(challenge, query, play) {
  const { standings, boards, total } = challenge;
  const me = myEntry(challenge);
  const isOpen = challenge.status === 'open';
  const isDone = me?.status === 'finished';
  const canPlay = isOpen && !isDone;
  const start = boards > 1 ? offerBoard((me?.played ?? 0) + 1, boards) : sayArena('start');
  const shared = dayOf(challenge) ? isDone && writeBoast(challenge, me) : challengeLink(challenge);
  const rows = me && !standings.some(isMe) ? [...standings, me] : standings;
  return [
    canPlay && create('p', { id: 'one-try' }, sayArena(boards > 1 ? 'oneTryEach' : 'oneTry')),
    canPlay && createButton('play', start, () => actAsEntrant(play), 'primary'),
    isOpen && shared && drawInvitation(shared),
    drawLanes(challenge, rows.sort((one, other) => one.rank - other.rank)),
    drawPaging(query, total),
    dayOf(challenge) && drawOtherDays(challenge),
  ];
}

/** @param {Challenge} challenge */
function drawSummary(challenge) {
  const { host, race, status, total, closesAt } = challenge;
  const me = myEntry(challenge);
  const place = me?.played ? sayArena('place', me.rank, total) : sayArena('players', total);
  const left = sayArena(dayOf(challenge) ? 'nextBoard' : 'closesIn', formatTimeLeft(closesAt));
  return assemble(
    'div',
    'summary',
    create('h2', { 'aria-live': 'polite' }, race ? describeRace(challenge) : place),
    create('p', {}, describeBoards(challenge)),
    host && create('p', {}, sayArena('host', nameOfPlayer(host))),
    status === 'open' && create('p', { id: 'time-left' }, left),
    status === 'closed' && !race && create('p', {}, sayArena('closed')),
  );
}

/**
 * Whether the player has a board to go back to. A link must never spend a try.
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 */
async function isInPlay({ challengeId, race, boards, you }, signal) {
  if (race || you?.status !== 'playing') return false;
  if (boards === 1) return true;
  return (await server.get('games', { challengeId, status: 'playing' }, { signal })).total > 0;
}

/**
 * @param {string} challengeId
 * @param {URLSearchParams} query
 * @param {Challenge} [justPlayed] the player has just left its board, and is not sent back to it
 */
export async function showChallenge(challengeId, query, justPlayed) {
  /** @type {Challenge} */
  let challenge;
  let readAt = 0;
  const showStandings = () => showChallenge(challengeId, query, challenge);
  const play = async () => {
    const boardNumber = challenge.race ? undefined : (challenge.you?.played ?? 0) + 1;
    playAttempt(challenge, boardNumber, showStandings);
  };
  const draw = () => [
    drawSummary(challenge),
    challenge.status !== 'closed' && drawAccountNeed(),
    ...(challenge.race
      ? drawRace(challenge, drawInvitation(challengeLink(challenge)))
      : drawUnraced(challenge, query, play)),
  ];
  const { signal, update } = showLivePanel(
    () => (challenge ? nameChallenge(challenge) : '…'),
    () => (challenge ? draw() : ['⏳']),
  );
  onAbort(signal, () => setPageClass('projector', false));

  const accept = (/** @type {Challenge} */ next) => {
    const me = myEntry(next);
    if (challenge?.race && myEntry(challenge) && !me) showToast(sayArena('removed'));
    noteServerTime((challenge = next));
    setPageClass('projector', next.race);
    update();
    const isRacing = next.race && next.opensAt && next.status !== 'closed';
    if (isRacing && me && me.status !== 'finished' && !justPlayed) play();
  };
  const read = async (/** @type {boolean} */ isQuiet) => {
    const page = challenge?.race
      ? { limit: MOST_RACERS }
      : { limit: ARENA_PAGE_ROWS, offset: offsetIn(query) };
    const get = () => server.get('challenge', { challengeId, ...page }, { signal, isQuiet });
    readAt = performance.now();
    accept(await withAccount(get));
    signal.throwIfAborted();
  };
  const fail = (/** @type {unknown} */ error) => {
    if (signal.aborted) return;
    const isDead = isRefusal(error, 'unknown_challenge', 'invalid_request');
    const known = challenge ?? justPlayed;
    if (isDead && known) leaveDeleted(known);
    else if (isDead) leaveDeadLink(() => sayArena('unknown'));
    else offerRetry(error, () => showChallenge(challengeId, query), signal);
  };
  const keepUp = async () => {
    await admitToArena(signal);
    await read(false);
    if (!justPlayed && (await isInPlay(challenge, signal))) return play();
    addEventListener(ACCOUNT_CHANGED, () => (readAt = -Infinity), { signal });
    let isStreaming = challenge.race;
    if (isStreaming) {
      // Its first event brings the entrants that the first page left out.
      followRace(challengeId, accept, signal).then(() => (isStreaming = false), fail);
    }
    let isReading = false;
    for (;;) {
      await nextSecond(challenge.closesAt, signal);
      const isOverdue = challenge.status === 'open' && msUntil(challenge.closesAt) <= 0;
      const isStale = isOverdue || performance.now() > readAt + REREAD_MS;
      if (isStale && !isStreaming && !isReading && !document.hidden) {
        // The time left must not wait for the reply.
        isReading = true;
        read(true).then(() => (isReading = false), fail);
      }
      update();
    }
  };
  await keepUp().catch(fail);
}
