/**
 * Modal dialogs, one at a time. They make the page inert themselves: showModal() would also cover
 * and silence the toasts.
 */
import { byId, findAll } from './dom.js';

/** @type {HTMLDialogElement | null} */
export let activeDialog = null;

/** @type {HTMLElement | null} */
let focusedBefore = null;

export function closeDialog() {
  if (!activeDialog) return;
  activeDialog.open = byId('page').inert = false;
  activeDialog = null;
  focusedBefore?.focus({ preventScroll: true });
}

/** @param {string} id */
export function openDialog(id) {
  closeDialog();
  focusedBefore = /** @type {HTMLElement} */ (document.activeElement);
  activeDialog = /** @type {HTMLDialogElement} */ (byId(id));
  activeDialog.open = byId('page').inert = true;
  findAll('[data-first]', activeDialog)[0].focus();
}

/** @param {KeyboardEvent} event */
function handleDialogKey(event) {
  if (event.key === 'Escape' && !event.isComposing) closeDialog();
  if (event.key !== 'Tab' || !activeDialog) return;
  const stops = findAll('a, button, input', activeDialog).filter((stop) => stop.offsetParent);
  if (event.shiftKey) stops.reverse();
  const index = stops.findIndex((stop) => stop === document.activeElement);
  stops[(index + 1) % stops.length].focus();
  event.preventDefault();
}

export function bindDialogs() {
  document.addEventListener('keydown', handleDialogKey);
  for (const dialog of findAll('dialog')) dialog.setAttribute('aria-modal', 'true');
  for (const button of findAll('[data-close]')) button.addEventListener('click', closeDialog);
}
