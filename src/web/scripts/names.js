/**
 * Names on records. The browser keeps the gameId of each of its records, to name it later. An
 * account's record has the account's name.
 */
import { Refusal } from '../../client/client.js';
import { account } from '../players/account.js';
import { renameAccount } from '../players/identity.js';
import { openDialog } from './dialogs.js';
import { byId, inputById, onSubmit, setText } from './dom.js';
import { say } from './language.js';
import { showToast } from './notices.js';
import { reportFailure, server } from './server.js';
import { changeSettings, loadObject, settings, updateObject } from './storage.js';

/** @import { State } from '../api.js' */
/**
 * @typedef {Pick<State, 'gameId' | 'accountId' | 'player' | 'difficulty' | 'noGuess'> &
 *           {watchId: string, rank: number, timeMs: number}} OwnRecord
 */

/** The window's event when a record has a new name, with the game's state as its detail. */
export const NAMED = 'named';
const LONGEST_NAME = 32;
const LONGEST_ACCOUNT_NAME = 24;

/**
 * By watchId. This tab's are kept here too, in case storage is blocked.
 * @type {Record<string, OwnRecord>}
 */
const recordsOfTab = {};
/** @returns {typeof recordsOfTab} */
const ownRecords = () => ({ ...recordsOfTab, ...loadObject('mine_names') });

/**
 * The one in the form.
 * @type {OwnRecord}
 */
let beingNamed;
/** Names reach the server in the order in which they were given. */
let naming = Promise.resolve();

/** @param {OwnRecord} record */
function keepRecord(record) {
  recordsOfTab[record.watchId] = record;
  updateObject('mine_names', { [record.watchId]: record });
}

/** @param {OwnRecord} record */
const isNameable = (record) =>
  Boolean(record) && (!record.accountId || record.accountId === account?.accountId);

/** @param {string} watchId */
export const canName = (watchId) => isNameable(ownRecords()[watchId]);

/** @param {OwnRecord} record */
const nameOnRecord = (record) => (record.accountId ? account?.name : record.player) ?? '';

/**
 * @param {string} difficulty
 * @param {boolean} noGuess
 */
export const unnamedRecords = (difficulty, noGuess) =>
  Object.values(ownRecords())
    .filter((record) => record?.difficulty === difficulty && record.noGuess === noGuess)
    .filter((record) => isNameable(record) && !nameOnRecord(record));

/**
 * The name counts here at once, and reaches the server when it can.
 * @param {OwnRecord} record
 * @param {string} player
 * @param {() => void} [onSaved]
 */
function nameRecord(record, player, onSaved) {
  const earlier = record.player;
  keepRecord(Object.assign(record, { player }));
  naming = naming.then(async () => {
    try {
      const detail = await server.post('player', { gameId: `${record.gameId}`, player });
      dispatchEvent(new CustomEvent(NAMED, { detail }));
      onSaved?.();
    } catch (error) {
      if (error instanceof Refusal) keepRecord(Object.assign(record, { player: earlier }));
      reportFailure(error);
    }
  });
}

/**
 * Gives a new record the player's name, which may have changed since its game began.
 * @param {State} win
 */
export function claimRecord({ gameId, watchId = '', player, difficulty, noGuess, ...win }) {
  if (!win.record) return;
  const known = ownRecords()[watchId];
  const name = (known ? known.player : settings.player) ?? '';
  const { rank } = win.record;
  const record = { gameId, watchId, player, difficulty, noGuess, rank, timeMs: win.elapsedMs };
  keepRecord(Object.assign(record, { accountId: win.accountId }));
  if (!win.accountId && name !== (player ?? '')) nameRecord(record, name);
}

const typedName = () => inputById('player-name').value.trim().normalize();

/** Returns what is wrong with the name in the form, and shows it. */
function checkName() {
  const name = typedName();
  const { length } = [...name];
  const longest = beingNamed.accountId ? LONGEST_ACCOUNT_NAME : LONGEST_NAME;
  let fault = length > longest ? say('nameTooLong', longest, length) : '';
  if (/[\p{Cc}\p{Cs}]/u.test(name)) fault = say('nameUnprintable');
  setText('rank', fault || say('rank', beingNamed.rank));
  byId('player-name').setAttribute('aria-invalid', `${Boolean(fault)}`);
  return fault;
}

/** @param {string} name */
function nameAccount(name) {
  const record = beingNamed;
  naming = naming.then(async () => {
    if (!isNameable(record)) return showToast(`⚠️ ${say('notYourRecord')}`);
    if (name === (account?.name ?? '')) return name ? showToast(say('saved')) : undefined;
    const fault = await renameAccount(name);
    if (!fault) return;
    showToast(`⚠️ ${fault}`);
    if (name === typedName()) setText('rank', fault);
  });
}

function saveName() {
  const fault = checkName();
  const player = typedName();
  const confirm = () => showToast(say('saved'));
  if (fault) return showToast(`⚠️ ${fault}`);
  if (beingNamed.accountId) return nameAccount(player);
  changeSettings({ player });
  if (player !== (beingNamed.player ?? '')) nameRecord(beingNamed, player, confirm);
  else naming.then(() => player === (beingNamed.player ?? '') && confirm());
}

/**
 * Puts the form for this game's record into a dialog, or hides it if the game has none.
 * @param {string} watchId
 * @param {string} placeId the element that it goes before
 */
export function placeNameForm(watchId, placeId) {
  const form = byId('name-form');
  byId(placeId).before(form);
  form.hidden = !canName(watchId);
  // The label describes the result, even while it is hidden.
  if (form.hidden) return setText('rank', '');
  beingNamed = ownRecords()[watchId];
  inputById('player-name').value = nameOnRecord(beingNamed);
  checkName();
}

/** @param {string} watchId */
export function openNaming(watchId) {
  placeNameForm(watchId, 'close-naming');
  openDialog('name-dialog');
}

export function bindNames() {
  onSubmit('name-form', saveName);
  byId('player-name').addEventListener('input', checkName);
  // Leaving the field saves too: a name that is typed is not lost to "Start a new game".
  byId('player-name').addEventListener('change', saveName);
}
