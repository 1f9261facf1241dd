/**
 * The address says which screen shows, so each has a link and survives a reload. Back goes to the
 * screen before, or closes a dialog.
 */
import { byId, create } from './dom.js';
import { ignoreEcho } from './guard.js';
import { onLanguage } from './language.js';

/**
 * @typedef {object} Screen
 * @property {(value: string, query: URLSearchParams) => unknown} show
 * @property {() => string} [menu] the text of its link under the board; '' hides the link
 */
/** @typedef {Record<string, Screen>} Screens */

/** @type {Screens} */
let screens;
/** @type {() => unknown} */
let showHome;
/** @type {() => boolean} */
let closeOnBack;
let shownQuery = '';

/**
 * A dialog adds an entry to the history, for Back to take away. Closed in any other way, it leaves
 * that entry spare: going back by script would race with whatever the player does next.
 */
let isOnSpareEntry = history.state === 'dialog';

/** @param {Record<string, string>} query such as {watch: watchId}; {} is the player's own game */
export const linkTo = (query) =>
  new URL(`${location.pathname}?${new URLSearchParams(query)}`.replace(/\?$/, ''), location.href)
    .href;

/**
 * @param {URLSearchParams} query of a screen
 * @returns {number} the rows before the page that it names
 */
export const offsetIn = (query) => Number(query.get('offset')?.match(/^\d{1,9}$/) ?? 0);

export function addDialogEntry() {
  if (!isOnSpareEntry) history.pushState('dialog', '');
  isOnSpareEntry = true;
}

/**
 * Changes the address, and leaves the screen as it is.
 * @param {string} url
 * @param {boolean} [isReplaced] Back is not to return to the present address
 */
export function setAddress(url, isReplaced) {
  if (url === location.href) return;
  history[isReplaced || isOnSpareEntry ? 'replaceState' : 'pushState'](null, '', url);
  isOnSpareEntry = false;
  shownQuery = location.search;
}

/** For one who is about to show the player's own game. */
export function leaveScreen() {
  const query = new URLSearchParams(location.search);
  if (Object.keys(screens).some((name) => query.has(name))) setAddress(linkTo({}));
}

function showScreen() {
  const query = new URLSearchParams((shownQuery = location.search));
  const name = Object.keys(screens).find((each) => query.has(each));
  if (name) screens[name].show(`${query.get(name)}`, query);
  else showHome();
}

/**
 * @param {string} url
 * @param {boolean} [isReplaced]
 */
export function navigate(url, isReplaced) {
  ignoreEcho();
  setAddress(url, isReplaced);
  showScreen();
}

export function renderMenu() {
  const links = Object.entries(screens).flatMap(([name, { menu }]) =>
    menu?.() ? [create('a', { class: 'quiet', href: `?${name}` }, menu())] : [],
  );
  byId('menu').replaceChildren(...links);
}

function handleBack() {
  const wasOnSpareEntry = isOnSpareEntry;
  isOnSpareEntry = history.state === 'dialog';
  if (location.search !== shownQuery) showScreen();
  else if (wasOnSpareEntry && !closeOnBack()) history.back();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest('a');
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  const isInPage = link?.origin === location.origin && link.pathname === location.pathname;
  if (!isPlain || !isInPage || event.defaultPrevented) return;
  event.preventDefault();
  navigate(link.href);
}

/**
 * @param {Screens} table by the name in the query that opens each
 * @param {typeof showHome} home
 * @param {typeof closeOnBack} closeDialog returns whether there was one
 */
export function startNavigation(table, home, closeDialog) {
  [screens, showHome, closeOnBack] = [table, home, closeDialog];
  addEventListener('popstate', handleBack);
  document.addEventListener('click', followLink);
  onLanguage(renderMenu);
  renderMenu();
  showScreen();
}
