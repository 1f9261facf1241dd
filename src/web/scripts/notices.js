/** The ways of telling the player something. */
import { byId, create, setText } from './dom.js';

const TOAST_MS = 3000;
const MAX_TOASTS = 3;

/** @param {string} message */
export function showToast(message) {
  const toasts = byId('toasts');
  const toast = create('p', { class: 'toast' }, message);
  for (const earlier of [...toasts.children]) {
    if (earlier.textContent === message) earlier.remove();
  }
  toasts.append(toast);
  if (toasts.children.length > MAX_TOASTS) toasts.children[0].remove();
  setTimeout(() => toast.remove(), TOAST_MS);
}

/**
 * For screen readers alone.
 * @param {string} message
 */
export const announce = (message) => byId('announcer').replaceChildren(message);

/** @param {string} message stays until it is replaced by '' */
export const showOutage = (message) => setText('outage', message);

let writeNote = () => '';

/**
 * Puts a lasting note under the board. With no argument, writes it again in today's language.
 * @param {() => string} write
 */
export function showNote(write = writeNote) {
  writeNote = write;
  setText('note', write());
}

export const clearNote = () => showNote(() => '');
