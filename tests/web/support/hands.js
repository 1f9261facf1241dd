/**
 * Plays a recording of the mouse. An event is [ms, kind, x, y]: a kind is the button (l, r or m)
 * and c for down or r for up, and a cell is 16 pixels.
 */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProxy } from './daemon.js';
import { expectValue } from './game-page.js';
import { daemon, visit } from './session.js';

const RECORDED_CELL = 16;
const BUTTONS = { l: ['left', 1], r: ['right', 2], m: ['middle', 4] };

/**
 * Events from text such as 'lc 0,1 lr 2,3', whose figures are a row and a column.
 * @param {string} text
 */
export const trace = (text, gapMs = 20) =>
  [...text.matchAll(/(\w\w) (-?\d+),(-?\d+)/g)].map(([, kind, row, col], index) => [
    index * gapMs,
    kind,
    (Number(col) + 0.5) * RECORDED_CELL,
    (Number(row) + 0.5) * RECORDED_CELL,
  ]);

/** Runs in the page. */
async function replied() {
  while (localStorage.getItem('mine_unsent') !== '{}') {
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
}

/**
 * A mouse whose events go through the browser's own input handling, in the order given.
 * @param {import('./game-page.js').GamePage} game
 */
export async function mouseOf({ page }) {
  const devtools = await page.context().newCDPSession(page);
  const board = await page.locator('#board').boundingBox();
  const scale = board.width / (await page.getAttribute('#board', 'aria-colcount')) / RECORDED_CELL;
  let buttons = 0;
  /** A kind of 'mv' only moves it. */
  const mouse = ([, kind, across, down]) => {
    const x = Math.round(board.x) + Math.floor((across + 0.5) * scale);
    const y = Math.round(board.y) + Math.floor((down + 0.5) * scale);
    const send = (type, more) =>
      devtools.send('Input.dispatchMouseEvent', { type, x, y, buttons, ...more });
    const held = Object.values(BUTTONS).find(([, bit]) => buttons & bit);
    if (kind === 'mv') return send('mouseMoved', { button: held?.[0] ?? 'none' });
    const [button, bit] = BUTTONS[kind[0]];
    buttons = kind[1] === 'c' ? buttons | bit : buttons & ~bit;
    const type = kind[1] === 'c' ? 'mousePressed' : 'mouseReleased';
    return send(type, { button, clickCount: 1 });
  };
  /** As allConfirmed(), at a fraction of the cost. It needs the page's clock to run. */
  mouse.waitForReplies = () =>
    devtools.send('Runtime.evaluate', { expression: `(${replied})()`, awaitPromise: true });
  return mouse;
}

/** Waits until the server has confirmed every click. */
export const allConfirmed = (game) =>
  expectValue(async () => (await game.stored('mine_unsent')) ?? {}, {});

/**
 * Returns the server's state after the last event. With no round trip, each event waits for the
 * reply to the one before; with one, each comes at its recorded time.
 * @param {import('node:test').TestContext} t
 * @param {{layout: string[], events: [number, string, number, number][]}} hand
 * @param {number} roundTripMs
 */
export async function playHand(t, { layout, events }, roundTripMs) {
  const url = roundTripMs ? await startProxy(t, () => daemon, roundTripMs) : daemon.url;
  const storage = { mine_settings: { questionMarks: false, sound: false } };
  // A small window and no interception make thousands of events cheaper.
  const viewport = { width: 760, height: 700 };
  const prepare = (page) => page.context().unrouteAll();
  const game = await visit(t, { url, start: { layout }, storage, viewport, prepare });
  const { gameId } = await game.serverState();
  assert.equal(await game.page.locator('.pans').count(), 0, 'the board must be whole');
  const mouse = await mouseOf(game);
  const start = performance.now();
  const sent = [];
  for (const event of events) {
    if (roundTripMs) await sleep(start + event[0] - performance.now());
    sent.push(mouse(event));
    if (!roundTripMs && event[1] !== 'lc') await sent.at(-1).then(mouse.waitForReplies);
  }
  await Promise.all(sent);
  await allConfirmed(game);
  const state = await daemon.get('state', { gameId });
  await game.expectBoard(state.board);
  return state;
}
