/** A challenge in words, and its standings: as a list, as a podium, and as a text to share. */
import { account } from '../players/account.js';
import { nameOfPlayer } from '../players/identity.js';
import { describeDifficulty } from '../scripts/difficulties.js';
import { create } from '../scripts/dom.js';
import { formatTime } from '../scripts/format.js';
import { say } from '../scripts/language.js';
import { linkTo } from '../scripts/navigation.js';
import { watchLink } from '../scripts/share.js';
import { msUntil } from './clock.js';
import { assemble } from './panel.js';
import { sayArena } from './words.js';

/** @typedef {import('../../client/api.js').Reply<'get', 'challenge'>} Challenge */
/** @typedef {import('../../client/api.js').Reply<'get', 'challenges'>['challenges'][0]} Listed */
/** @typedef {Challenge['standings'][0]} Entrant */

const MEDALS = ['🥇', '🥈', '🥉'];
const MOST_IN_ONE_COLUMN = 8;
const SHARED_SQUARES = 10;
/** For how long after the time has run out a replay may still be refused. */
const LONGEST_SEAL_MS = 5000;

/** @param {Listed} challenge returns its date, if it is a daily */
export const dayOf = ({ challengeId }) => challengeId.split('daily-')[1];

/** @param {Listed} challenge */
export const challengeLink = ({ challengeId }) => linkTo({ challenge: challengeId });

/** @param {Listed} challenge */
export const nameChallenge = (challenge) =>
  [
    sayArena(dayOf(challenge) ? 'daily' : challenge.race ? 'race' : 'challenge'),
    dayOf(challenge) ?? challenge.title,
  ].filter(Boolean).join(' · ');

/** @param {Listed} challenge */
export const describeBoards = ({ rows, cols, mines, noGuess, boards }) =>
  describeDifficulty({ rows, cols, mines, noGuess }) + (boards > 1 ? ` × ${boards}` : '');

/**
 * The label of the button that starts one of several boards.
 * @param {number} boardNumber
 * @param {number} boards
 */
export const offerBoard = (boardNumber, boards) => `▶️ ${sayArena('boardOf', boardNumber, boards)}`;

/** @param {{accountId: string} | null} player */
export const isMe = (player) => Boolean(player) && player?.accountId === account?.accountId;

/** @param {Challenge} challenge whose events have no `you` */
export const myEntry = ({ standings, you }) => standings.find(isMe) ?? you;

/** @param {Challenge} challenge which, if it is a race, may close without a start */
const hasBegun = ({ status, opensAt }) => status !== 'waiting' && Boolean(opensAt);

/**
 * @param {Challenge} challenge
 * @param {Entrant} entrant
 */
export function describeEntry(challenge, { status, won, progress, timeMs }) {
  if (!hasBegun(challenge)) return '';
  const { race, boards, status: phase } = challenge;
  const wins = boards > 1 ? `${won} / ${boards} · ` : '';
  if (won === boards) return `${wins}🎉 ${formatTime(Number(timeMs))}`;
  if (status === 'finished' || phase === 'closed') return `${wins}❌ ${progress ?? 0}%`;
  return `${wins}⛏ ${race ? `${progress ?? 0}%` : '…'}`;
}

/**
 * @param {Challenge} challenge
 * @param {Entrant[]} entrants
 * @param {(challenge: Challenge, entrant: Entrant) => Node | string} drawTool ends a row
 */
export function drawLanes(challenge, entrants, drawTool = drawReplayLink) {
  const drawLane = (/** @type {Entrant} */ entrant) => {
    const name = nameOfPlayer(entrant) + (entrant.bot ? ' 🤖' : '') + (entrant.verified ? ' ✔' : '');
    const bar = create('i');
    bar.style.width = `${entrant.progress ?? 0}%`;
    return assemble(
      'li',
      `is-${entrant.status}${isMe(entrant) ? ' me' : ''}`,
      bar,
      hasBegun(challenge) && create('span', {}, `${entrant.rank}`),
      create('bdi', {}, isMe(entrant) ? sayArena('you', name) : name),
      create('b', {}, describeEntry(challenge, entrant)),
      drawTool(challenge, entrant),
    );
  };
  const className = entrants.length > MOST_IN_ONE_COLUMN ? 'lanes many' : 'lanes';
  return assemble('ol', className, ...entrants.map(drawLane));
}

/**
 * @param {Challenge} challenge
 * @param {Entrant} entrant
 */
function drawReplayLink({ opensAt, seconds }, entrant) {
  const maybeSealed = Math.abs(msUntil(opensAt) + seconds * 1000) < LONGEST_SEAL_MS;
  if (!entrant.hasReplay || maybeSealed) return '';
  const label = `${say('replay')}: ${nameOfPlayer(entrant)}`;
  return create('a', { href: watchLink(`${entrant.watchId}`), 'aria-label': label }, '🎬');
}

/** @param {Challenge} race */
export function drawPodium(race) {
  const steps = race.standings.slice(0, MEDALS.length).map((entrant, index) =>
    create(
      'li',
      {},
      create('i', {}, MEDALS[index]),
      create('bdi', {}, nameOfPlayer(entrant)),
      create('b', {}, describeEntry(race, entrant)),
    ),
  );
  return create('ol', { id: 'podium' }, ...steps);
}

/**
 * Says how far the player came, and nothing of where.
 * @param {Challenge} daily
 * @param {Entrant} entrant
 */
export function writeBoast(daily, entrant) {
  const filled = Math.floor((Number(entrant.progress) * SHARED_SQUARES) / 100);
  return [
    `${say('name')} ${nameChallenge(daily)}`,
    `${'🟩'.repeat(filled)}${'⬜'.repeat(SHARED_SQUARES - filled)} ${describeEntry(daily, entrant)}`,
    `${linkTo({})}?daily`,
  ].join('\n');
}
