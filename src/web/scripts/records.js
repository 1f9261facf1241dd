/** Best times: the player's own, kept in the browser, beside the server's. */
import { DIFFICULTY_NAMES } from './difficulties.js';
import { byId, create } from './dom.js';
import { formatTime } from './format.js';
import { language, say } from './language.js';
import { get, reportFailure } from './server.js';
import { watchLink } from './share.js';
import { loadObject, settings, updateObject } from './storage.js';

/** @import { ServerRecord, State } from '../api.js' */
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
 * @param {string} label
 * @param {number} ms
 * @param {string} [watchId]
 */
function createRecord(label, ms, watchId) {
  const link = watchId && { href: watchLink(watchId), title: say('replay') };
  const attributes = { class: 'record', ...link };
  return create(link ? 'a' : 'div', attributes, create('span', {}, label), formatTime(ms));
}

/** @param {PersonalBest} best */
function createBest({ time, score, date, watchId }) {
  const label = `⭐ ${score} · ${new Date(date).toLocaleDateString(language)}`;
  return createRecord(label, Math.round(time * 1000), watchId);
}

/** @param {ServerRecord} record */
function createServerRecord({ rank, player, hintsUsed, timeMs, watchId }) {
  const label = `${rank}. ${player ?? say('anonymous')} ${'💡'.repeat(hintsUsed)}`;
  return createRecord(label, timeMs, watchId);
}

/** @param {ServerRecord[] | null} records null until the server has answered */
function renderRecords(records) {
  const cards = DIFFICULTY_NAMES.map((name) => {
    const best = loadBest(bestKey(name, settings.noGuess));
    const listed = records?.filter((record) => record.difficulty === name).map(createServerRecord);
    return create(
      'section',
      {},
      create('h2', {}, say(name), settings.noGuess ? ` · ${say('noGuess')}` : ''),
      create('p', {}, say('myBest')),
      best ? createBest(best) : say('noRecord'),
      create('p', {}, say('serverBest')),
      ...(listed?.length ? listed : [listed ? say('noRecord') : '…']),
    );
  });
  byId('record-cards').replaceChildren(...cards);
}

export function refreshRecords() {
  if (!byId('records').hasAttribute('open')) return;
  fetchingRecords.abort();
  fetchingRecords = new AbortController();
  renderRecords(null);
  get('records', { noGuess: settings.noGuess, limit: RECORDS_SHOWN }, fetchingRecords.signal)
    .then((reply) => renderRecords(reply.records))
    .catch(reportFailure);
}
