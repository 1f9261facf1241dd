/** What the profile and the leaderboard share: loading, tables, links and buttons. */
import { isRefusal, onAbort } from '../../client/client.js';
import { create, findAll } from '../scripts/dom.js';
import { formatTime } from '../scripts/format.js';
import { language, say } from '../scripts/language.js';
import { showPanel } from '../scripts/scene.js';
import { features, offerRetry } from '../scripts/server.js';
import { watchLink } from '../scripts/share.js';
import { leaveDeadLink } from '../scripts/watch.js';
import { ACCOUNT_CHANGED, accountKnown, withAccount } from './account.js';
import { sayPlayers } from './words.js';

/** @typedef {Node | string} Content */

/**
 * Shows a screen of what `read` gets from the server, anew whenever the account changes. Returns
 * its redraw(), and the function that reads again.
 * @template T
 * @param {(data?: T) => string} writeTitle
 * @param {(signal: AbortSignal) => Promise<T>} read
 * @param {(data: T) => Content[]} draw
 */
export function showReading(writeTitle, read, draw) {
  /** @type {T | undefined} */
  let data;
  let reading = new AbortController();
  const { signal: sceneEnd, redraw: redrawPanel } = showPanel(
    () => writeTitle(data),
    () => (data === undefined ? [create('p', {}, say('waiting'))] : draw(data)),
  );
  const redraw = () => {
    redrawPanel();
    findAll('#panel :focus-visible')[0]?.scrollIntoView({ block: 'nearest' });
  };
  const reload = async () => {
    reading.abort();
    const { signal } = (reading = new AbortController());
    await accountKnown();
    if (signal.aborted) return;
    if (features.accounts === 'off') return leaveDeadLink(() => sayPlayers('off'));
    try {
      data = await withAccount(() => read(signal));
      redraw();
    } catch (error) {
      if (isRefusal(error, 'unknown_account', 'invalid_request')) {
        leaveDeadLink(() => sayPlayers('noPlayer'));
      } else offerRetry(error, reload, signal);
    }
  };
  addEventListener(ACCOUNT_CHANGED, reload, { signal: sceneEnd });
  onAbort(sceneEnd, () => reading.abort());
  reload();
  return { redraw, reload };
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string[][]} options pairs of value and text
 * @param {string} value
 * @param {(value: string) => void} choose
 */
export function createChoice(id, label, options, value, choose) {
  const choices = options.map(([each, text]) => new Option(text, each, false, each === value));
  const select = create('select', { id, 'aria-label': label }, ...choices);
  select.onchange = () => choose(/** @type {HTMLSelectElement} */ (select).value);
  return select;
}

/**
 * @param {string[]} headings
 * @param {Content[][]} rows
 * @param {number} wide the column that takes the spare width, and is cut short if need be
 */
export function createTable(headings, rows, wide = 0) {
  const toRow = (/** @type {Content[]} */ cells, /** @type {number} */ row) =>
    create('tr', {}, ...cells.map((cell, column) =>
      create(row ? 'td' : 'th', { class: column === wide ? 'name' : '' }, cell)));
  return create('table', { class: 'list' }, ...[headings, ...rows].map(toRow));
}

/** @param {string} time as the server gives it */
export const formatDay = (time) =>
  new Date(time).toLocaleDateString(language, { dateStyle: 'short' });

/** @param {{timeMs?: number, watchId: string, hasReplay?: boolean}} game */
export const linkToReplay = ({ timeMs = 0, watchId, hasReplay }) =>
  hasReplay
    ? create('a', { href: watchLink(watchId), title: say('replay') }, formatTime(timeMs))
    : formatTime(timeMs);

/** @param {'verified' | 'banned' | 'bot'} kind */
export const createBadge = (kind) => create('i', { class: 'badge' }, sayPlayers(kind));
