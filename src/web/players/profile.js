/** A player's profile, at ?player=ACCOUNTID; at ?player, one's own. */
import { hasEnded } from '../../client/game.js';
import { describeDifficulty, DIFFICULTIES } from '../scripts/difficulties.js';
import { create, createButton } from '../scripts/dom.js';
import { ignoreEcho } from '../scripts/guard.js';
import { say } from '../scripts/language.js';
import { features, server } from '../scripts/server.js';
import { account, syncAccount } from './account.js';
import { drawChart, drawHistory, drawUnfinished } from './history.js';
import { nameOfPlayer } from './identity.js';
import { drawAccountTools, GAMES_PER_REQUEST } from './manage.js';
import { createBadge, createTable, linkToReplay, showReading } from './panel.js';
import { sayPlayers } from './words.js';

/** @import { Schemas } from '../api.js' */
/** @typedef {Awaited<ReturnType<typeof readProfile>>} Profile */

const GAMES_PER_STEP = 10;

/**
 * Null for one's own, if there is no account.
 * @param {string} accountId or ''
 * @param {number} wanted ended games; more are read if there are any
 * @param {AbortSignal} signal
 */
async function readProfile(accountId, wanted, signal) {
  const isOwn = !accountId || accountId === account?.accountId;
  const player = await (isOwn ? syncAccount() : server.get('account', { accountId }, { signal }));
  if (!player) return null;
  const whose = { accountId: isOwn ? undefined : accountId, limit: GAMES_PER_REQUEST };
  const readGames = async (/** @type {object} */ filter) =>
    (await server.get('games', { ...whose, ...filter }, { signal })).games;
  const ended = [];
  let hasAll = false;
  for (let offset = 0; !hasAll && ended.length <= wanted; offset += GAMES_PER_REQUEST) {
    const games = await readGames({ offset });
    ended.push(...games.filter(hasEnded));
    hasAll = games.length < GAMES_PER_REQUEST;
  }
  const unfinished = isOwn ? await readGames({ status: 'playing' }) : [];
  return { isOwn, player, ended, hasAll, unfinished };
}

/** @param {Schemas['Statistics'][]} statistics */
function drawStatistics(statistics) {
  const rows = statistics.map(({ difficulty, noGuess, won, played, streak, bestStreak, best }) => [
    describeDifficulty({ ...DIFFICULTIES[difficulty], noGuess }),
    `${won} / ${played}`,
    `${streak} (${bestStreak})`,
    best ? linkToReplay(best) : '–',
  ]);
  const headings = [say('difficulty'), sayPlayers('won'), sayPlayers('streak'), sayPlayers('best')];
  return rows.length ? [create('h2', {}, sayPlayers('statistics')), createTable(headings, rows)] : [];
}

/** @param {string} accountId */
export function showProfile(accountId) {
  // One's own profile stays one's own, even once that account has been deleted.
  if (accountId === account?.accountId) accountId = '';
  let shown = GAMES_PER_STEP;
  let charted = 0;

  /** @param {Profile} profile */
  const draw = (profile) => {
    if (!profile) {
      const why = sayPlayers(features.accounts === 'admin' ? 'askOperator' : 'notYet');
      return [create('p', {}, why), drawAccountTools()];
    }
    const { isOwn, player, ended, hasAll, unfinished } = profile;
    const showMore = () => {
      ignoreEcho();
      shown += GAMES_PER_STEP;
      if (hasAll || ended.length > shown) redraw();
      else reload();
    };
    return [
      player.bot ? createBadge('bot') : '',
      player.standing === 'ok' ? '' : createBadge(player.standing),
      isOwn ? drawAccountTools() : '',
      ...drawUnfinished(unfinished),
      ...drawStatistics(player.statistics),
      ...drawChart(ended, charted, (chosen) => {
        charted = chosen;
        redraw();
      }),
      ...drawHistory(ended.slice(0, shown)),
      ended.length > shown ? createButton('more-games', sayPlayers('more'), showMore) : '',
    ];
  };
  const { redraw, reload } = showReading(
    (/** @type {Profile | undefined} */ profile) =>
      profile ? `👤 ${nameOfPlayer(profile.player)}` : sayPlayers('profile'),
    (signal) => readProfile(accountId, shown, signal),
    draw,
  );
}
