/** What players do with their own account: move it, sign out, export it and delete it. */
import { isRefusal } from '../../client/client.js';
import { create, createButton } from '../scripts/dom.js';
import { showToast } from '../scripts/notices.js';
import { saveFile, server } from '../scripts/server.js';
import { holdGame, tabGame } from '../scripts/tabs.js';
import {
  account, asThisAccount, keepAccount, syncAccount, TRY_ONCE, withAccount,
} from './account.js';
import { askAboutAccount } from './ask.js';
import { askForName, askToSignIn, nameOfPlayer, signInLink } from './identity.js';
import { sayPlayers } from './words.js';

/** The most rows that the server gives at once. */
export const GAMES_PER_REQUEST = 100;

/**
 * A slow reply may come after the player has signed out, or in as someone else.
 * @param {{accountId: string}} asked
 */
const isStillHere = ({ accountId }) => accountId === account?.accountId;

const showSignInLink = () =>
  askAboutAccount({ title: sayPlayers('move'), text: sayPlayers('moveHow'), link: signInLink() });

const askToSignOut = () =>
  askAboutAccount({
    title: sayPlayers('signOut'),
    text: sayPlayers('leaving', nameOfPlayer(account)),
    link: signInLink(),
    act: () => keepAccount({}),
  });

const askToSignOthersOut = () =>
  askAboutAccount({
    title: sayPlayers('signOthersOut'),
    text: sayPlayers('othersWarning'),
    async act() {
      const asNow = asThisAccount();
      const renewed = await withAccount(() => server.post('account/token', {}, asNow));
      // The old token works until the new one is used.
      if (!isStillHere(renewed)) return;
      keepAccount(renewed);
      await syncAccount();
      showToast(sayPlayers('othersOut'));
    },
  });

/**
 * The token is also refused if an earlier try has worked, and only its reply was lost.
 * @param {import('./account.js').OwnAccount} erased
 */
async function eraseAccount({ token, accountId }) {
  try {
    await server.delete('account', {}, { ...TRY_ONCE, token });
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) throw error;
    const lookUp = server.get('account', { accountId }, { ...TRY_ONCE, token: '' });
    if (!isRefusal(await lookUp.catch((refusal) => refusal), 'unknown_account')) throw error;
  }
}

/** If the tab's game went with the account, nobody need be told that it has expired. */
async function forgetErasedGame() {
  const { gameId } = tabGame();
  if (!gameId) return;
  await server.resume(gameId, { ...TRY_ONCE, token: '' }).catch((error) => {
    if (isRefusal(error, 'unknown_game') && gameId === tabGame().gameId) holdGame({});
  });
}

function askToErase() {
  return askAboutAccount({
    title: sayPlayers('erase'),
    text: sayPlayers('eraseWarning', nameOfPlayer(account)),
    async act() {
      const erased = account;
      if (!erased) return;
      await withAccount(() => eraseAccount(erased));
      await forgetErasedGame();
      if (isStillHere(erased)) keepAccount({});
      showToast(sayPlayers('erased'));
    },
  });
}

/** The file has no secret in it: neither the token nor a gameId. */
async function exportAccount() {
  const file = { account: await server.get('account'), games: /** @type {object[]} */ ([]) };
  for (let isFull = true; isFull; ) {
    const page = { limit: GAMES_PER_REQUEST, offset: file.games.length };
    const { games } = await server.get('games', page);
    file.games.push(...games.map((played) => ({ ...played, gameId: undefined })));
    isFull = games.length === GAMES_PER_REQUEST;
  }
  return new Blob([JSON.stringify(file, null, 2)]);
}

const ACCOUNT_TOOLS = {
  rename: askForName,
  move: showSignInLink,
  signIn: askToSignIn,
  signOut: askToSignOut,
  signOthersOut: askToSignOthersOut,
  export: () => saveFile(withAccount(exportAccount), 'minesweeper.json'),
  erase: askToErase,
};

export function drawAccountTools() {
  const buttons = Object.entries(ACCOUNT_TOOLS)
    .filter(([name]) => account || name === 'signIn')
    .map(([name, action]) =>
      createButton(name, sayPlayers(/** @type {keyof typeof ACCOUNT_TOOLS} */ (name)), action));
  return create('div', { class: 'tools' }, ...buttons);
}
