/** How soon the page shows a press and a reply, and what batching saves. See docs/web-client.md. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Game } from '../../src/client/index.js';
import { FULL_BROWSERS, launchBrowser } from './support/browser.js';
import { startDaemon, startProxy } from './support/daemon.js';

const FLOODS = 7;
const ROUND_TRIP_MS = 80;
const CLICKS = 40;
const CLICK_GAP_MS = 50;

/**
 * Runs in the page. A reply is timed from its arrival, and takes the time of its parsing and
 * handling, and of the style, layout and paint of the next frame. The wait for that frame is the
 * display's, and is left out.
 */
function instrument() {
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  window.samples = { presses: [], replies: [] };
  addEventListener('mousedown', () =>
    requestAnimationFrame(() => window.samples.presses.push(!!document.querySelector('.pressed'))),
  );
  const { text } = Response.prototype;
  Response.prototype.json = async function () {
    const body = await text.call(this);
    if (!this.url.endsWith('/dig')) return JSON.parse(body);
    // Handled at the start of a frame, the reply is painted in that frame.
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    nextTask().then(() => window.samples.replies.push(performance.now() - start));
    return JSON.parse(body);
  };
}

/** Digs these cells by mouse, one reply at a time, and returns the page's samples. */
async function measure(layout, cells) {
  const { gameId } = await client.start({ layout });
  const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
  await page.addInitScript(instrument);
  await page.addInitScript((id) => (localStorage.mine_game = `{"gameId": "${id}"}`), gameId);
  await page.goto(daemon.url);
  await page.waitForSelector('.toast');
  let digs = 0;
  for (const [row, col] of cells) {
    const cell = page.locator(`[data-row="${row}"][data-col="${col}"]:not(.open)`);
    if (!(await cell.count())) continue;
    await cell.click({ delay: 40 });
    await page.waitForFunction((count) => window.samples.replies.length === count, ++digs);
  }
  const samples = await page.evaluate(() => window.samples);
  await page.close();
  return samples;
}

function report(name, samples) {
  const sorted = [...samples].sort((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, p95 ${at(0.95)}, most ${at(1)} (${sorted.length})`);
}

async function benchExpert() {
  const { gameId } = await client.start({ difficulty: 'expert', seed: 'bench' });
  await client.post('dig', { gameId, row: 8, col: 15 });
  await client.post('resign', { gameId });
  const { layout } = await client.get('replay', { gameId });
  const safe = layout.flatMap((line, row) =>
    [...line].flatMap((symbol, col) => (symbol === '.' ? [[row, col]] : [])),
  );
  const { presses, replies } = await measure(layout, safe.slice(0, 250));
  const shown = presses.filter(Boolean).length;
  console.log(`presses shown in the next frame: ${shown} of ${presses.length}`);
  report('a reply on expert', replies);
}

/** The second dig floods, so that the reply lists every cell. */
async function benchFlood() {
  const layout = Array(255).fill('.'.repeat(255));
  layout[0] = '.*'.padEnd(255, '.');
  layout[254] = '*.*'.padStart(255, '.');
  const floods = [];
  for (let round = 0; round < FLOODS; round++) {
    const { replies } = await measure(layout, [[0, 0], [9, 9]]);
    floods.push(replies[1]);
  }
  report('a flood of 255×255', floods);
}

async function benchBatching() {
  const cleanUps = [];
  const run = { after: (cleanUp) => cleanUps.push(cleanUp) };
  const distant = new Client(await startProxy(run, () => daemon, ROUND_TRIP_MS));
  for (const way of ['singly', 'batched']) {
    const clickedAt = [];
    const lags = [];
    const onChange = (_, moves) =>
      moves.forEach(() => lags.push(performance.now() - clickedAt.shift()));
    const game = new Game(distant, await client.start(), { onChange });
    let sent = Promise.resolve();
    for (let click = 0; click < CLICKS; click++) {
      const play = () => game.play({ action: 'flag', row: 0, col: 0 });
      clickedAt.push(performance.now());
      sent = way === 'singly' ? sent.then(play) : play();
      await sleep(CLICK_GAP_MS);
    }
    await sent;
    report(`lag of clicks sent ${way}`, lags);
  }
  for (const cleanUp of cleanUps) cleanUp();
}

const daemon = await startDaemon('--web-fonts', 'off');
const client = new Client(daemon.url);
const browser = await launchBrowser(FULL_BROWSERS);
try {
  await benchExpert();
  await benchFlood();
  await benchBatching();
} finally {
  await browser.close();
  await daemon.stop();
}
