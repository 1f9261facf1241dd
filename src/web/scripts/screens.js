/** The screens that have links of their own. docs/web-client.md says how to add one. */
import { showChallenge } from '../arena/challenge.js';
import { showHosting } from '../arena/host.js';
import { sayArena } from '../arena/words.js';
import { hasAccounts } from '../players/account.js';
import { showLeaderboard } from '../players/leaderboard.js';
import { showProfile } from '../players/profile.js';
import { sayPlayers } from '../players/words.js';
import { watchGame } from './watch.js';

/** @param {string} text of a link that only a server with accounts has */
const ifAccounts = (text) => (hasAccounts() ? text : '');

/**
 * By the name in the address that opens each: `?watch=ID` calls watchGame(ID).
 * @type {import('./navigation.js').Screens}
 */
export const SCREENS = {
  daily: {
    show: (_, query) => showChallenge('daily', query),
    menu: () => ifAccounts(sayArena('daily')),
  },
  challenges: {
    show: (_, query) => showHosting(false, query),
    menu: () => ifAccounts(sayArena('invite')),
  },
  race: { show: (_, query) => showHosting(true, query), menu: () => ifAccounts(sayArena('race')) },
  challenge: { show: showChallenge },
  watch: { show: watchGame },
  player: { show: showProfile, menu: () => ifAccounts(sayPlayers('profile')) },
  leaderboard: { show: showLeaderboard, menu: () => ifAccounts(sayPlayers('leaderboard')) },
};
