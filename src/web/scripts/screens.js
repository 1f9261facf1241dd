/** The screens that have links of their own. docs/web-client.md says how to add one. */
import { arenaMenu } from '../arena/arena.js';
import { showChallenge } from '../arena/challenge.js';
import { showHosting } from '../arena/host.js';
import { hasAccounts } from '../players/account.js';
import { showLeaderboard } from '../players/leaderboard.js';
import { showProfile } from '../players/profile.js';
import { sayPlayers } from '../players/words.js';
import { watchGame } from './watch.js';

/**
 * By the name in the address that opens each: `?watch=ID` calls watchGame(ID).
 * @type {import('./navigation.js').Screens}
 */
export const SCREENS = {
  daily: { show: (_, query) => showChallenge('daily', query), menu: arenaMenu('daily') },
  challenges: { show: (_, query) => showHosting(false, query), menu: arenaMenu('invite') },
  race: { show: (_, query) => showHosting(true, query), menu: arenaMenu('race') },
  challenge: { show: (challengeId, query) => showChallenge(challengeId, query) },
  watch: { show: watchGame },
  player: { show: showProfile, menu: () => (hasAccounts() ? sayPlayers('profile') : '') },
  leaderboard: {
    show: showLeaderboard,
    menu: () => (hasAccounts() ? sayPlayers('leaderboard') : ''),
  },
};
