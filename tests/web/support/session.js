/** One daemon and one browser for a file of tests, and a fresh profile for each visit. */
import assert from 'node:assert/strict';
import { after, before, describe } from 'node:test';
import { launchBrowser, serveFont } from './browser.js';
import { startDaemon } from './daemon.js';
import { GamePage } from './game-page.js';

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Options under which a record is named by itself, and not through an account. */
export const WITHOUT_ACCOUNTS = ['--web-fonts', 'off', '--accounts', 'off'];

/** A layout, and the board after a dig at (0, 0). */
export const FIELD = ['...*.', '.....', '...*.', '*....'];
export const FIELD_OPENED = ['001##', '002##', '111##', '#####'];
export const FIELD_BLANK = Array(4).fill('#####');

/** @type {import('./daemon.js').Daemon} */
export let daemon;
/** @type {import('playwright-core').Browser} */
export let browser;

/**
 * @param {string} name
 * @param {() => void} defineTests
 * @param {string[]} options the daemon's; by default no font, which would slow every visit
 */
export function browserSuite(name, defineTests, options = ['--web-fonts', 'off']) {
  describe(name, () => {
    before(async () => {
      daemon = await startDaemon(...options);
      browser = await launchBrowser();
    });
    after(async () => {
      await browser?.close();
      await daemon?.stop();
    });
    defineTests();
  });
}

/**
 * @typedef {object} Visit
 * @property {import('./daemon.js').Daemon} [server]
 * @property {string} [url]
 * @property {object} [start] fields of a game, which is started first and which the page resumes
 * @property {Record<string, unknown>} [storage] what localStorage holds; a string is left as it is
 * @property {(page: import('playwright-core').Page) => unknown} [prepare] runs before loading
 */

/**
 * Opens the page. The test fails if the page throws, or breaks its Content-Security-Policy.
 * @param {import('node:test').TestContext} t
 * @param {Visit & import('playwright-core').BrowserContextOptions} options
 */
export async function visit(t, options = {}) {
  const { server = daemon, url = server.url, start, storage, prepare, ...device } = options;
  const mine_game = start && { gameId: (await server.post('start', start)).gameId };
  const localStorage = Object.entries({ mine_game, ...storage })
    .filter(([, value]) => value)
    .map(([name, value]) => ({ name, value: value.length ? value : JSON.stringify(value) }));
  const context = await browser.newContext({
    locale: 'en-US',
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    viewport: { width: 1024, height: 800 },
    storageState: start || storage ? storageOf(url, localStorage) : undefined,
    ...device,
  });
  const game = new GamePage(await context.newPage(), server);
  await context.route(/^https:/, (route) => {
    game.foreignRequests.push(route.request().url());
    return serveFont(route);
  });

  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('console', (message) => {
    const isFault = message.type() === 'error' && !message.text().startsWith('Failed to load');
    if (isFault) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  await game.recordToasts();
  await prepare?.(game.page);
  await game.page.goto(url);
  await game.settle();
  return game;
}

/**
 * Opens another tab of the same browser.
 * @param {GamePage} first
 */
export async function openTab(first, url = first.server.url) {
  const game = new GamePage(await first.page.context().newPage(), first.server);
  await game.recordToasts();
  await game.page.goto(url);
  await game.settle();
  return game;
}

/**
 * Opens the page on FIELD, and digs at (0, 0).
 * @type {typeof visit}
 */
export async function visitInPlay(t, options) {
  const game = await visit(t, { start: { layout: FIELD }, ...options });
  await game.click(0, 0);
  await game.expectBoard(FIELD_OPENED);
  return game;
}

/** Plays FIELD to a loss without the page, and returns its state. */
export async function loseGame() {
  const { gameId } = await daemon.post('start', { layout: FIELD });
  await daemon.post('dig', { gameId, row: 0, col: 0 });
  return daemon.post('dig', { gameId, row: 3, col: 0 });
}

/**
 * @param {string} url
 * @param {{name: string, value: string}[]} localStorage
 */
function storageOf(url, localStorage) {
  return { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
}

/**
 * For `prepare`: the page's timers then run only when the test says so.
 * @param {import('playwright-core').Page} page
 */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000000);
}
