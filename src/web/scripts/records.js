/** Best times: the player's own, kept in the browser, beside the server's. */
import { ACCOUNT_CHANGED, hasAccounts } from '../players/account.js';
import { DIFFICULTY_NAMES } from './difficulties.js';
import { byId, create, inputById } from './dom.js';
import { formatTime, keepTogether } from './format.js';
import { language, onLanguage, say } from './language.js';
import { canName, NAMED, openNaming, unnamedRecords } from './names.js';
import { linkTo } from './navigation.js';
import { reportFailure, server } from './server.js';
import { watchLink } from './share.js';
import { current } from './state.js';
import { loadObject, updateObject } from './storage.js';

/** @import { Schemas, State } from '../api.js' */
/** @typedef {Schemas['BestTime']} ServerRecord */
/** @typedef {{time: number, score: number, date: string, watchId?: string}} PersonalBest */

const RECORDS_SHOWN = 5;

let fetchingRecords = new AbortController();

/**
 * No-guess games have lists of their own, as on the server.
 * @param {string | undefined} name
 * @param {boolean | undefined} noGuess
 */
const bestKey = (name, noGuess) => (noGuess ? `${name}-noGuess` : `${name}`);

/**
 * @param {string} key
 * @returns {PersonalBest | null} whose `time` is in seconds
 */
function loadBest(key) {
  const best = loadObject('mine_records')[key];
  return typeof best?.time === 'number' ? best : null;
}

/**
 * Returns whether the win is the player's fastest.
 * @param {State} win
 */
export function keepPersonalBest(win) {
  const key = bestKey(win.difficulty, win.noGuess);
  const time = win.elapsedMs / 1000;
  if (!win.ranked || time >= (loadBest(key)?.time ?? Infinity)) return false;
  const best = { time, score: win.score, date: new Date().toISOString(), watchId: win.watchId };
  updateObject('mine_records', { [key]: best });
  return true;
}

/**
 * @param {HTMLElement[]} label
 * @param {number} ms
 * @param {string} [watchId]
 * @param {string | null} [player] the account whose profile the label opens
 */
function createRecord(label, ms, watchId, player) {
  const time = create('b', {}, formatTime(ms));
  if (!watchId) return create('div', { class: 'record' }, create('div', {}, ...label, time));
  const replay = { href: watchLink(watchId), title: say('replay') };
  const links = player
    ? [create('a', { href: linkTo({ player }) }, ...label), create('a', replay, time)]
    : [create('a', replay, ...label, time)];
  const rename = create('button', { class: 'quiet', 'aria-label': say('nameRecord') }, '✏️');
  rename.addEventListener('click', () => openNaming(watchId));
  return create('div', { class: 'record' }, ...links, canName(watchId) ? rename : '');
}

/** @param {PersonalBest} best */
function createBest({ time, score, date, watchId }) {
  const label = `⭐ ${score} · ${keepTogether(new Date(date).toLocaleDateString(language))}`;
  return createRecord([create('span', {}, label)], Math.round(time * 1000), watchId);
}

/** @param {ServerRecord} record */
function createServerRecord({ rank, player, hintsUsed, timeMs, watchId, accountId }) {
  const name = create('span', { class: 'name' }, `${rank}. ${player ?? say('anonymous')}`);
  const hints = create('i', {}, '💡'.repeat(hintsUsed));
  return createRecord([name, hints], timeMs, watchId, hasAccounts() ? accountId : null);
}

/**
 * @param {boolean} noGuess
 * @param {ServerRecord[]} [records] once the server has answered
 */
function renderRecords(noGuess, records) {
  const cards = DIFFICULTY_NAMES.map((name) => {
    const best = loadBest(bestKey(name, noGuess));
    const unnamed = unnamedRecords(name, noGuess).slice(-RECORDS_SHOWN);
    const listed = records?.filter((record) => record.difficulty === name).map(createServerRecord);
    return create(
      'section',
      {},
      create('h2', {}, say(name), noGuess ? ` · ${say('noGuess')}` : ''),
      create('p', {}, say('myBest')),
      best ? createBest(best) : say('noRecord'),
      ...unnamed.map(({ timeMs, watchId }) =>
        createRecord([create('span', {}, say('unnamed'))], timeMs, watchId),
      ),
      create('p', {}, say('serverBest')),
      ...(listed?.length ? listed : [listed ? say('noRecord') : '…']),
    );
  });
  const hadFocus = byId('record-cards').contains(document.activeElement);
  byId('record-cards').replaceChildren(...cards);
  if (hadFocus) byId('records-no-guess').focus();
}

function refreshRecords() {
  if (!byId('records').hasAttribute('open')) return;
  fetchingRecords.abort();
  fetchingRecords = new AbortController();
  const noGuess = inputById('records-no-guess').checked;
  renderRecords(noGuess);
  server
    .get('records', { noGuess, limit: RECORDS_SHOWN }, fetchingRecords)
    .then((reply) => renderRecords(noGuess, reply.records))
    .catch(reportFailure);
}

/** Turns to the lists that the game on the screen belongs to. */
export function showRecordsOfGame() {
  inputById('records-no-guess').checked = Boolean(current.noGuess);
  refreshRecords();
}

export function bindRecords() {
  byId('records').addEventListener('toggle', showRecordsOfGame);
  byId('records-no-guess').addEventListener('change', refreshRecords);
  addEventListener(NAMED, refreshRecords);
  addEventListener(ACCOUNT_CHANGED, refreshRecords);
  onLanguage(refreshRecords);
}
