/** Panels that change while they are read, and the parts that they are made of. */
import { account, accountKnown, hasAccounts, withAccount } from '../players/account.js';
import { describeFailure } from '../players/ask.js';
import { requireAccount } from '../players/identity.js';
import { sayPlayers } from '../players/words.js';
import { byId, create, setText } from '../scripts/dom.js';
import { ignoreEcho } from '../scripts/guard.js';
import { linkTo, offsetIn } from '../scripts/navigation.js';
import { showToast } from '../scripts/notices.js';
import { sceneSignal, showPanel } from '../scripts/scene.js';
import { features } from '../scripts/server.js';
import { leaveDeadLink } from '../scripts/watch.js';
import { sayArena } from './words.js';

/** @typedef {Node | string | false | null | undefined | 0} Part what is falsy is left out */

export const ARENA_PAGE_ROWS = 20;

/**
 * A part that is left out keeps its place, so that patchChildren() matches up the rest.
 * @param {string} tag
 * @param {string} className
 * @param {Part[]} parts
 */
export const assemble = (tag, className, ...parts) =>
  create(tag, { class: className }, ...parts.map((part) => part || ''));

/**
 * Replaces only what differs, so that a press, a selection or the focus outlasts an update. A
 * button whose id and class are the same is kept, and with it its first action.
 * @param {Node} parent
 * @param {Node} model
 */
export function patchChildren(parent, model) {
  const nodes = [...model.childNodes];
  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (old.cloneNode().isEqualNode(node.cloneNode())) patchChildren(old, node);
    else old.replaceWith(node);
  });
  while (parent.childNodes[nodes.length]) parent.lastChild?.remove();
}

/**
 * As showPanel(), but its `update` may be called many times a second.
 * @param {() => string} writeTitle
 * @param {() => Part[]} draw
 */
export function showLivePanel(writeTitle, draw) {
  const root = create('div', { id: 'arena' });
  const patch = () => {
    const focused = document.activeElement;
    setText('watched', writeTitle());
    patchChildren(root, assemble('div', '', ...draw()));
    if (!focused?.isConnected) byId('panel').focus({ preventScroll: true });
    return [root];
  };
  const { signal } = showPanel(writeTitle, patch);
  return { signal, update: () => signal.aborted || patch() };
}

/**
 * Waits until the account is known. A server without accounts has none of these screens.
 * @param {AbortSignal} signal
 */
export async function admitToArena(signal) {
  await accountKnown();
  if (!signal.aborted && !hasAccounts()) leaveDeadLink(() => sayPlayers('off'));
  signal.throwIfAborted();
}

/**
 * The screen on which a request is under way. It takes no other until that has ended.
 * @type {AbortSignal | null}
 */
let busyScene = null;
/** Less than the minute for which a full server would keep the screen busy. */
const patienceMs = 30000;

/**
 * Does something as the account, which is made and named first if need be.
 * @param {(options: {signal: AbortSignal, patienceMs: number}) => Promise<unknown>} action
 */
export async function actAsEntrant(action) {
  const signal = sceneSignal();
  if (busyScene === signal) return;
  busyScene = signal;
  byId('panel').setAttribute('aria-busy', 'true');
  try {
    const mayAct = await requireAccount(signal);
    if (mayAct && !signal.aborted) await withAccount(() => action({ signal, patienceMs }));
    ignoreEcho();
  } catch (error) {
    showToast(`⚠️ ${describeFailure(error)}`);
  } finally {
    busyScene = null;
    byId('panel').removeAttribute('aria-busy');
  }
}

/**
 * @param {Record<string, string>} query
 * @param {string} text
 */
export const quietLink = (query, text) => create('a', { class: 'quiet', href: linkTo(query) }, text);

export const drawAccountNeed = () =>
  !account && features.accounts === 'admin' && create('p', {}, sayArena('needsAccount'));

/**
 * @param {URLSearchParams} query
 * @param {number} total rows
 */
export function drawPaging(query, total) {
  const offset = offsetIn(query);
  const turn = (/** @type {'previousPage' | 'nextPage'} */ way, /** @type {number} */ rows) =>
    quietLink({ ...Object.fromEntries(query), offset: `${offset + rows}` }, sayPlayers(way));
  return assemble(
    'div',
    'tools',
    offset && turn('previousPage', -ARENA_PAGE_ROWS),
    offset + ARENA_PAGE_ROWS < total && turn('nextPage', ARENA_PAGE_ROWS),
  );
}
