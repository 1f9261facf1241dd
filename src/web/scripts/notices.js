/** The ways of telling the player something. None moves the board, or lets a tap through to it. */
import { onAbort } from '../../client/client.js';
import { byId, create, findAll, setText } from './dom.js';
import { ignoreEcho } from './guard.js';
import { onLanguage, say } from './language.js';

/** @import { Phrase } from './language.js' */

const TOAST_MS = 3000;
const MAX_TOASTS = 2;

/** @param {string} message */
export function showToast(message) {
  const toast = create('p', { class: 'toast' }, message);
  const toasts = byId('toasts');
  for (const earlier of [...toasts.children]) {
    if (earlier.textContent === message) earlier.remove();
  }
  toast.addEventListener('click', () => {
    ignoreEcho();
    toast.remove();
  });
  toasts.append(toast);
  if (toasts.children.length > MAX_TOASTS) toasts.children[0].remove();
  setTimeout(() => toast.remove(), TOAST_MS);
}

/**
 * A notice with a button. Only the newest shows. Returns the function that withdraws it.
 * @param {() => string} write
 * @param {Phrase} label
 * @param {() => void} action
 * @param {AbortSignal} signal withdraws it too
 */
export function showOffer(write, label, action, signal) {
  const text = create('span');
  const button = create('button', { 'data-text': label }, say(label));
  const offer = create('p', { class: 'toast' }, text, button);
  const relabel = () => text.replaceChildren(write());
  const forget = onLanguage(relabel);
  const withdraw = () => {
    const hadFocus = document.activeElement === button;
    offer.remove();
    forget();
    if (hadFocus) findAll('.cell[tabindex="0"]')[0].focus({ preventScroll: true });
  };
  button.addEventListener('click', () => {
    ignoreEcho();
    withdraw();
    action();
  });
  onAbort(signal, withdraw);
  relabel();
  ignoreEcho();
  byId('offers').append(offer);
  return withdraw;
}

/**
 * For screen readers alone.
 * @param {string} message
 */
export const announce = (message) => byId('announcer').replaceChildren(message);

let writeNote = () => '';

/** @param {string} id of its new parent. A screen reader would repeat a note put there again. */
function moveNote(id) {
  if (byId('note').parentNode !== byId(id)) byId(id).append(byId('note'));
}

/**
 * Puts a lasting note under the board. With no argument, writes it again.
 * @param {() => string} write
 */
export function showNote(write = writeNote) {
  if (write !== writeNote) moveNote('note-place');
  writeNote = write;
  if (byId('note').textContent === write()) return;
  // A page that grew shorter would scroll.
  byId('page').style.minHeight = `${scrollY && scrollY + innerHeight}px`;
  setText('note', write());
}

const writeNothing = () => '';

export function clearNote() {
  showNote(writeNothing);
  byId('notices').classList.remove('low');
}

/**
 * Brings the note up among the toasts if its place is out of sight, and keeps them off a cell.
 * @param {HTMLElement} [cell]
 */
export function raiseNote(cell) {
  const notices = byId('notices');
  if (byId('note').getBoundingClientRect().bottom > innerHeight) moveNote('notices');
  if (!cell) return;
  notices.classList.remove('low');
  const { top, left } = cell.getBoundingClientRect();
  const { bottom, right } = notices.getBoundingClientRect();
  if (top > bottom + cell.offsetHeight || left > right) return;
  notices.classList.add('low');
  moveNote('notices');
}

export function bindNotices() {
  onLanguage(() => showNote());
  onLanguage(() => announce(''));
  byId('note').addEventListener('click', () => {
    if (byId('note').parentNode !== byId('notices')) return;
    ignoreEcho();
    moveNote('note-place');
  });
}
