/** What is on the screen, a game or a panel, and the signal that ends the work for it. */
import { onAbort } from '../../client/client.js';
import { overlay } from './board.js';
import { closeDialog, rescueFocus } from './dialogs.js';
import { byId, setPageClass, setText } from './dom.js';
import { onLanguage } from './language.js';
import { clearNote } from './notices.js';

/**
 * The player's own game, another's as it happens, one that has ended, or no game at all.
 * @type {'play' | 'live' | 'replay' | 'panel'}
 */
export let screenMode = 'play';

/** Aborts when the game on the screen gives way to another, and so ends all work for it. */
let scene = new AbortController();

/**
 * Clears the screen for another game. Returns the signal that aborts when that one goes in turn.
 * @param {typeof screenMode} mode
 */
export function beginScene(mode) {
  closeDialog();
  const hadFocus = document.activeElement !== document.body;
  scene.abort();
  scene = new AbortController();
  screenMode = mode;
  overlay.opening.clear();
  overlay.lights.clear();
  overlay.chances = null;
  clearNote();
  showLoading(false);
  setPageClass('panel', mode === 'panel');
  byId('panel').hidden = mode !== 'panel';
  setPageClass('watch', mode !== 'play');
  byId('player').hidden = byId('replay-tools').hidden = mode !== 'replay';
  // By then the caller has drawn the scene.
  if (hadFocus) queueMicrotask(rescueFocus);
  return scene.signal;
}

/**
 * Shows a screen that has no board. `draw` gives its content, and is called again on a change of
 * language. Returns the scene's signal, and the function that draws it anew.
 * @param {() => string} writeTitle
 * @param {() => (Node | string)[]} draw
 */
export function showPanel(writeTitle, draw) {
  const signal = beginScene('panel');
  const redraw = () => {
    if (signal.aborted) return;
    const hadFocus = byId('panel').contains(document.activeElement);
    const { id } = /** @type {Element} */ (document.activeElement);
    setText('watched', writeTitle());
    byId('panel').replaceChildren(...draw());
    if (hadFocus) (document.getElementById(id) ?? byId('panel')).focus({ preventScroll: true });
  };
  onAbort(signal, onLanguage(redraw));
  redraw();
  // The link that led here may be far down the page, and is not what is to be read next.
  byId('panel').focus({ preventScroll: true });
  scrollTo(0, 0);
  return { signal, redraw };
}

/**
 * Covers a board that is not yet the real one.
 * @param {boolean} isLoading
 */
export function showLoading(isLoading) {
  byId('loading').hidden = !isLoading;
  byId('board').setAttribute('aria-busy', `${isLoading}`);
}

export const sceneSignal = () => scene.signal;
