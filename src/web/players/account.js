/** The browser's account: making it quietly, keeping its token, and playing on without one. */
import { isRefusal, Refusal, sleep } from '../../client/client.js';
import { rescueFocus } from '../scripts/dialogs.js';
import { renderMenu } from '../scripts/navigation.js';
import { showOffer } from '../scripts/notices.js';
import { features, featuresLoaded, server } from '../scripts/server.js';
import { loadObject, removeObject, settings, updateObject } from '../scripts/storage.js';
import { sayPlayers } from './words.js';

/** @typedef {{token: string, accountId: string, name: string | null}} OwnAccount */

/** The window's event when the account, its name or its token has changed. */
export const ACCOUNT_CHANGED = 'account';
/** For a request that is not worth waiting for, such as one that is over an hourly limit. */
export const TRY_ONCE = { patienceMs: 0, isQuiet: true };

/** Its `token` is '' once an account has been left, and absent if there has been none. */
const ACCOUNT_KEY = 'mine_account';
const LONGEST_WAIT_MS = 5000;

/** @type {OwnAccount | null} */
export let account = null;

/**
 * The search for an account that is under way. The next waits for it.
 * @type {Promise<unknown>}
 */
let findingAccount = Promise.resolve();
/** The requests that change the cookie go one at a time, so that the last one wins. */
let cookieQueue = Promise.resolve();
/** While any are under way, it may still hold an account that has been left. */
let cookieRequests = 0;
let accountNotice = new AbortController();
/**
 * The account as it was last read.
 * @type {import('../api.js').Schemas['Account'] | undefined}
 */
let lastRead;

/**
 * Whether the account has a faster win than this, perhaps from another device.
 * @param {import('../api.js').State} win
 */
export const hasFasterWin = ({ accountId, difficulty, noGuess, elapsedMs }) =>
  lastRead?.accountId === accountId &&
  lastRead?.statistics
    .filter((row) => row.difficulty === difficulty && row.noGuess === noGuess)
    .some(({ best }) => best && best.timeMs < elapsedMs);

export const hasAccounts = () => Boolean(account) || /open|admin/.test(`${features.accounts}`);

/** @param {Partial<OwnAccount>} next */
function useAccount(next) {
  const before = JSON.stringify(account);
  const isUsable = /^msa_[\w-]+$/.test(`${next.token}`) && features.accounts !== 'off';
  account = isUsable ? /** @type {OwnAccount} */ (next) : null;
  server.token = account?.token;
  if (JSON.stringify(account) !== before) dispatchEvent(new Event(ACCOUNT_CHANGED));
}

const hasStoredToken = () => 'token' in loadObject(ACCOUNT_KEY);

/** Returns whether storage has an account, which another tab may have put there just now. */
function useStoredAccount() {
  const stored = loadObject(ACCOUNT_KEY);
  if ('token' in stored) useAccount(stored);
  return Boolean(account);
}

/** Safari clears a script's storage after a week without a visit, but not the server's cookie. */
function syncCookie() {
  const request = /** @type {const} */ (['account/cookie', {}, { isQuiet: true }]);
  const send = async () => {
    await (account ? server.post(...request) : server.delete(...request)).catch(() => {});
    cookieRequests--;
  };
  cookieRequests++;
  cookieQueue = cookieQueue.then(send);
}

/** @param {Partial<OwnAccount>} next {} leaves the account */
export function keepAccount({ token = '', accountId, name }) {
  const isNew = token !== server.token;
  updateObject(ACCOUNT_KEY, { token, accountId, name });
  // Storage that is full would bring the old token back. With none, the cookie is asked.
  if (loadObject(ACCOUNT_KEY).token !== token) removeObject(ACCOUNT_KEY);
  useAccount({ token, accountId, name });
  if (isNew) syncCookie();
}

export const withdrawAccountNotice = () => accountNotice.abort();

/** @param {() => string} write a notice that stays until it is closed */
function showAccountNotice(write) {
  withdrawAccountNotice();
  accountNotice = new AbortController();
  showOffer(write, 'close', rescueFocus, accountNotice.signal);
}

function loseAccount() {
  keepAccount({});
  showAccountNotice(() => sayPlayers('signedOut'));
}

/**
 * Makes a request that bears the token. If the server no longer knows that, the player is told,
 * and the request is made again without it.
 * @template T
 * @param {() => Promise<T>} request
 */
export async function withAccount(request) {
  const { token } = server;
  try {
    return await request();
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) throw error;
    useStoredAccount();
    const isStillHeld = () => token && token === server.token;
    // If storage is full, only the cookie tells of a token that another tab has renewed.
    if (isStillHeld() && !hasStoredToken()) await recoverAccount();
    if (isStillHeld()) loseAccount();
    return request();
  }
}

/** For a request that changes the account, which withAccount() must not repeat on another. */
export const asThisAccount = () => ({ ...TRY_ONCE, token: server.token ?? '' });

/**
 * Reads the account, or renames it, and keeps what the server says.
 * @param {string} [name]
 */
export function syncAccount(name) {
  const asNow = asThisAccount();
  return withAccount(async () => {
    const { token } = server;
    if (!token && !name) return null;
    const reply = await (name
      ? server.post('account', { name }, asNow)
      : server.get('account', {}, { isQuiet: true }));
    if (token === server.token) keepAccount({ ...reply, token });
    return (lastRead = reply);
  });
}

async function recoverAccount() {
  const { token } = await server.get('account/cookie', {}, TRY_ONCE);
  if (!token) return;
  try {
    lastRead = await server.get('account', {}, { ...TRY_ONCE, token });
    keepAccount({ ...lastRead, token });
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) throw error;
    loseAccount();
  }
}

/** @param {string} name that the player gave before there were accounts, or '' */
async function createAccount(name) {
  const made = await server.post('accounts', {}, TRY_ONCE);
  // Without HTTPS there are no locks, and another tab may have been quicker.
  if (useStoredAccount()) return server.delete('account', {}, { ...TRY_ONCE, token: made.token });
  keepAccount(made);
  if (!name) return;
  await syncAccount(name).catch(() => showAccountNotice(() => sayPlayers('nameLost', name)));
}

/**
 * Never fails: at worst there is no account. If the cookie cannot be read none is made, since a
 * new one would overwrite it.
 * @param {boolean} mayCreate
 */
function findAccount(mayCreate) {
  const find = async () => {
    if (useStoredAccount() || !hasAccounts()) return;
    const isFirst = !cookieRequests && !hasStoredToken();
    if (isFirst) await recoverAccount();
    if (useStoredAccount() || !mayCreate || features.accounts !== 'open') return;
    await createAccount(isFirst ? settings.player : '');
  };
  const tryToFind = () => find().catch(() => {});
  // A browser that blocks site data refuses the lock.
  findingAccount = findingAccount
    .then(() => featuresLoaded)
    .then(() => navigator.locks?.request(ACCOUNT_KEY, tryToFind).catch(tryToFind) ?? tryToFind());
  return findingAccount;
}

/** Resolves when `features` and `account` are known. Makes no account. */
export const accountKnown = () => (account ? featuresLoaded : findAccount(false));

/** Makes an account if there is none and the server allows it, but keeps no game waiting long. */
export const ensureAccount = async () =>
  account || Promise.race([findAccount(true), sleep(LONGEST_WAIT_MS)]);

/**
 * Starts a game as the account, or else under the name in the settings.
 * @template T
 * @param {(fields: {player?: string}) => Promise<T>} start
 * @returns {Promise<T>}
 */
export async function startAsPlayer(start) {
  await ensureAccount();
  let { token } = server;
  const started = await withAccount(async () => {
    if (server.token !== token) await ensureAccount();
    token = server.token;
    return start(account ? {} : { player: settings.player });
  });
  // A slow reply may come after the player has signed in as someone else.
  return token === server.token ? started : startAsPlayer(start);
}

export async function bindAccount() {
  useStoredAccount();
  addEventListener('storage', ({ key }) => key === ACCOUNT_KEY && useStoredAccount());
  // A page in the back/forward cache misses storage events.
  addEventListener('pageshow', useStoredAccount);
  await featuresLoaded;
  useAccount(account ?? {});
  renderMenu();
  // A sign-out may have been cut short before it had cleared the cookie.
  if (hasAccounts() && !account && loadObject(ACCOUNT_KEY).token === '') syncCookie();
  if (!account) return;
  await syncAccount().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (account) syncCookie();
}
