/** Keeps input from landing on something that has only just come under the pointer or the focus. */
import { byId, setPageClass } from './dom.js';

/** As long as a double click may take. */
const GUARD_MS = 500;

/** @type {Record<string, number | undefined>} */
const guardTimers = {};

/**
 * The click or key that has pressed a button, if that was the last input.
 * @type {MouseEvent | null}
 */
let activation = null;

/**
 * Each is a class of the page for a moment. The style sheets turn the pointer away.
 * @param {'guard-dialog' | 'guard-board' | 'guard-spot' | 'guard-keys'} name
 */
export function raiseGuard(name) {
  clearTimeout(guardTimers[name]);
  setPageClass(name, true);
  guardTimers[name] = setTimeout(() => setPageClass(name, false), GUARD_MS);
}

/** Call when a button goes away or spends a hint, so that a second press of it does nothing. */
export function ignoreEcho() {
  if (!activation) return;
  const { detail, clientX, clientY } = activation;
  Object.assign(byId('spot').style, { left: `${clientX}px`, top: `${clientY}px` });
  raiseGuard(detail ? 'guard-spot' : 'guard-keys');
}

/** @param {KeyboardEvent} event */
function guardKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isPress = event.key === 'Enter' || (event.key === ' ' && !target.matches('[type=text]'));
  if (!isPress || target.matches('textarea, body')) return;
  if (event.repeat || document.documentElement.matches('.guard-dialog, .guard-keys')) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {MouseEvent} event */
function guardPointer(event) {
  // Neither may take the focus, or open the browser's menu.
  if (/** @type {Element} */ (event.target).matches('#spot, dialog, .toast')) event.preventDefault();
}

export function bindGuards() {
  for (const type of ['click', 'keydown', 'pointerdown']) {
    addEventListener(type, (event) => {
      const isButton = /** @type {Element} */ (event.target).closest?.('a, button, #note, #toasts');
      activation = type === 'click' && isButton ? /** @type {MouseEvent} */ (event) : null;
    }, true);
  }
  addEventListener('keydown', guardKey, true);
  addEventListener('keyup', guardKey, true);
  addEventListener('mousedown', guardPointer);
  addEventListener('contextmenu', guardPointer);
}
