/**
 * Modal dialogs, one at a time. They make the page inert themselves: showModal() would also cover
 * and silence the toasts.
 */
import { focusBoard } from './board.js';
import { byId, findAll, setPageClass } from './dom.js';
import { ignoreEcho, raiseGuard } from './guard.js';
import { addDialogEntry } from './navigation.js';

/**
 * A screen reader must learn of the new focus before the old one turns inert. Otherwise Orca does
 * not say that a dialog has opened, and takes what is typed in it for its own commands.
 */
const INERT_DELAY_MS = 250;

/** @type {HTMLElement | null} */
export let activeDialog = null;

/** @type {HTMLElement} */
let focusedBefore;
let inertTimer = 0;

/** Gives the focus to the board, or to a panel, if what had it has gone. */
export function rescueFocus() {
  if (/** @type {HTMLElement} */ (document.activeElement).offsetParent) return;
  if (byId('panel').hidden) focusBoard();
  else byId('panel').focus({ preventScroll: true });
}

/** Returns whether there was one. */
export function closeDialog() {
  if (!activeDialog) return false;
  // A field that is being typed in then reports its change.
  /** @type {HTMLElement} */ (document.activeElement).blur();
  activeDialog.removeAttribute('open');
  activeDialog.dispatchEvent(new Event('close'));
  activeDialog = null;
  clearTimeout(inertTimer);
  byId('page').inert = false;
  setPageClass('guard-dialog', false);
  ignoreEcho();
  focusedBefore.focus({ preventScroll: true });
  rescueFocus();
  if (document.activeElement?.matches(':focus-visible')) {
    document.activeElement.scrollIntoView({ block: 'nearest' });
  }
  return true;
}

/** @param {HTMLElement} control */
function focusControl(control) {
  control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

const dialogControls = () =>
  findAll('dialog[open] :is(a, button, input, select, textarea):not(:disabled)').filter(
    (control) => control.offsetParent,
  );

/** @param {string} id of a dialog, whose control with data-first gets the focus */
export function openDialog(id) {
  closeDialog();
  focusedBefore = /** @type {HTMLElement} */ (document.activeElement);
  activeDialog = byId(id);
  activeDialog.setAttribute('aria-modal', 'true');
  activeDialog.setAttribute('open', '');
  inertTimer = setTimeout(() => (byId('page').inert = true), INERT_DELAY_MS);
  addDialogEntry();
  raiseGuard('guard-dialog');
  focusControl(findAll('[data-first]', activeDialog)[0] ?? dialogControls()[0]);
}

/** @param {KeyboardEvent} event */
function handleDialogKey(event) {
  const { key, shiftKey, isComposing, altKey, metaKey } = event;
  if (!activeDialog || isComposing || altKey || metaKey) return;
  if (key === 'Escape') closeDialog();
  // Keys that the control has no use for would scroll the page behind.
  const target = /** @type {HTMLElement} */ (event.target);
  const isTaken =
    target.matches('select, textarea') ||
    (target.matches('[type=number]') && !key.startsWith('Page')) ||
    (target.matches('[type=text]') && !/Up|Down/.test(key));
  if (key !== 'Tab' && (isTaken || !/^(Arrow|Page|Home|End)/.test(key))) return;
  const controls = dialogControls();
  if (key === 'Tab' ? shiftKey : /Up|Left|End/.test(key)) controls.reverse();
  const next = /Home|End/.test(key) ? 0 : controls.indexOf(target) + 1;
  focusControl(controls[next % controls.length]);
  event.preventDefault();
}

export function bindDialogs() {
  document.addEventListener('keydown', handleDialogKey);
  // Until the page is inert, a reply that draws it again could take the focus.
  byId('page').addEventListener('focusin', ({ relatedTarget }) => {
    if (activeDialog) /** @type {HTMLElement} */ (relatedTarget ?? dialogControls()[0]).focus();
  });
  document.addEventListener('click', ({ target }) => {
    if (/** @type {Element} */ (target).closest('[data-close]')) closeDialog();
  });
}
