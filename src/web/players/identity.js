/** Who the player is: the name, and signing in by a link or a code. */
import { isRefusal } from '../../client/client.js';
import { say } from '../scripts/language.js';
import { linkTo } from '../scripts/navigation.js';
import { showToast } from '../scripts/notices.js';
import { features, server } from '../scripts/server.js';
import { settings } from '../scripts/storage.js';
import {
  account, accountKnown, ensureAccount, hasAccounts, keepAccount, syncAccount, TRY_ONCE,
  withdrawAccountNotice,
} from './account.js';
import { askAboutAccount, askPlayer, describeFailure } from './ask.js';
import { sayPlayers } from './words.js';

/** @import { OwnAccount } from './account.js' */

const TOKEN_PATTERN = /msa_[\w-]+/;

/** The player has been asked for a name, and has chosen to go without. */
let staysNameless = false;

/** @param {{name?: string | null} | null} player */
export const nameOfPlayer = (player) => player?.name ?? say('anonymous');

/** A browser sends no server what follows the #. */
export const signInLink = () => `${linkTo({ player: '' })}#${account?.token}`;

/**
 * Returns why the name was refused, or nothing.
 * @param {string} name
 */
export async function renameAccount(name) {
  if (!name) return sayPlayers('nameRule');
  try {
    await syncAccount(name);
    showToast(say('saved'));
  } catch (error) {
    return isRefusal(error, 'invalid_request') ? sayPlayers('nameRule') : describeFailure(error);
  }
}

export function askForName() {
  const name = account?.name;
  return askAboutAccount({
    title: sayPlayers('rename'),
    text: `${sayPlayers('nameShown')}\n${name ? '' : sayPlayers('nameOptional')}`.trim(),
    yes: say('save'),
    typed: name ?? settings.player,
    act: (answer) => (answer || name) && answer !== name ? renameAccount(answer) : null,
  });
}

/**
 * Returns the account that a link or code opens, or else why it opens none.
 * @param {string} text
 * @returns {Promise<OwnAccount | string>}
 */
async function lookUpCode(text) {
  const token = text.match(TOKEN_PATTERN)?.[0];
  if (!token) return sayPlayers('badCode');
  try {
    return { ...(await server.get('account', {}, { ...TRY_ONCE, token })), token };
  } catch (error) {
    return isRefusal(error, 'unauthorized') ? sayPlayers('badCode') : describeFailure(error);
  }
}

/**
 * Asks even if there is no account to lose, since the link may be a stranger's.
 * @param {OwnAccount} next
 */
async function confirmSignIn(next) {
  const act = () => {
    keepAccount(next);
    withdrawAccountNotice();
    showToast(`🔑 ${nameOfPlayer(next)}`);
  };
  if (next.accountId === account?.accountId) return act();
  const leaving = account ? sayPlayers('leaving', nameOfPlayer(account)) : '';
  const { token } = server;
  await askAboutAccount({
    title: sayPlayers('signIn'),
    text: `${sayPlayers('signInAs', nameOfPlayer(next))}\n${leaving}`.trim(),
    link: account ? signInLink() : undefined,
    act,
  });
  // It was withdrawn, and the link that brought it has left the address.
  if (token !== server.token && next.accountId !== account?.accountId) await confirmSignIn(next);
}

/**
 * @param {string} [fault] of a link that was opened
 * @param {string} [code] of that link, if it is worth another try
 */
export async function askToSignIn(fault = '', code = '') {
  /** @type {OwnAccount | string} */
  let found = '';
  const isGiven = await askPlayer({
    title: sayPlayers('signIn'),
    text: `${fault}\n${sayPlayers('paste')}`.trim(),
    typed: code,
    act: async (answer) => (found = await lookUpCode(answer)),
  });
  if (isGiven && typeof found !== 'string') await confirmSignIn(found);
}

/** @param {string} url of the page, whose token leaves the address at once */
export async function takeSignInLink(url) {
  const { hash, pathname, search } = new URL(url);
  if (!TOKEN_PATTERN.test(hash)) return;
  history.replaceState(history.state, '', pathname + search);
  await accountKnown();
  if (!hasAccounts()) return;
  const found = await lookUpCode(hash);
  if (typeof found !== 'string') return confirmSignIn(found);
  await askToSignIn(found, found === sayPlayers('badCode') ? '' : hash.slice(1));
}

/**
 * For a screen that needs an account: makes one or asks for a sign-in, and asks for a name if it
 * has none. Returns whether to go on; if not, the player has cancelled, or has been told why.
 * @param {AbortSignal} [signal] of the screen, after whose end nothing is asked
 */
export async function requireAccount(signal) {
  await ensureAccount();
  if (signal?.aborted) return false;
  if (!account && features.accounts === 'admin') await askToSignIn();
  else if (!account) showToast(sayPlayers('noAccount'));
  if (!account) return false;
  if (account.name || staysNameless) return true;
  return (staysNameless = await askForName());
}
