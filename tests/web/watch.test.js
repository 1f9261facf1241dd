import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import {
  browserSuite, daemon, FIELD, FIELD_BLANK, FIELD_OPENED, stopClock, visit,
} from './support/session.js';

const FLAGGED = ['001F#', '002##', '111##', '#####'];
const LOST = ['001F#', '002##', '111*#', 'X####'];

/** Returns the link to a game of three moves, which led to FIELD_OPENED, FLAGGED and LOST. */
async function linkToLoss() {
  const { gameId, watchId } = await daemon.post('start', { layout: FIELD });
  const moves = [['dig', 0, 0], ['flag', 0, 3], ['dig', 3, 0]];
  for (const [action, row, col] of moves) await daemon.post(action, { gameId, row, col });
  return `${daemon.url}?watch=${watchId}`;
}

browserSuite('watching and replays', () => {
  it('a shared link shows the game live, takes no moves, and becomes its replay', async (t) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const game = await visit(t, { start: { layout: FIELD, player: '<b>Kim</b>' }, permissions });
    const { gameId, watchId } = await game.serverState();
    await game.page.click('#share');
    await game.page.click('#copy');
    await game.expectToast('📋 Copied.');
    const url = await game.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(url, `${daemon.url}?watch=${watchId}`);
    await game.press('Escape');

    const posts = [];
    const prepare = (page) =>
      page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
    const watcher = await visit(t, { url, prepare });
    await watcher.expectText('#watched', '🔴 Live · <b>Kim</b> · 4×5 (3 mines)');
    await watcher.click(3, 4);
    await watcher.click(3, 3, 'right');
    await watcher.press('h', 'r');
    await game.click(0, 0);
    await watcher.expectBoard(FIELD_OPENED);
    assert.deepEqual(posts, []);
    assert.ok(!(await watcher.page.content()).includes(gameId));

    await game.click(3, 0);
    await watcher.expectText('#step', '2 / 2');
    await watcher.expectText('#note', /Game over Time: .* 3BV: 1 \/ 9 .* There was a safe cell/);
  });

  it('a board with one mine names it in the singular', async (t) => {
    const { watchId } = await daemon.post('start', { layout: ['*.', '..'] });
    const watcher = await visit(t, { url: `${daemon.url}?watch=${watchId}` });
    await watcher.expectText('#watched', /2×2 \(1 mine\)/);
  });

  it('a replay plays by itself, pauses, steps and slides', async (t) => {
    const game = await visit(t, { url: await linkToLoss(), prepare: stopClock });
    await game.expectText('#step', '0 / 3');
    await game.page.clock.runFor(500);
    await game.expectBoard(FIELD_OPENED);
    await game.page.getByRole('button', { name: 'Pause' }).click();
    await game.page.clock.runFor(10000);
    await game.expectText('#step', '1 / 3');

    await game.page.click('#step-on');
    await game.expectBoard(FLAGGED);
    await game.expectText('#mines-left', '2');
    await game.page.click('#step-back');
    await game.expectBoard(FIELD_OPENED);
    await game.page.fill('#position', '0');
    await game.expectBoard(FIELD_BLANK);
    await game.page.getByRole('button', { name: 'Play', exact: true }).click();
    await game.page.clock.runFor(10000);
    await game.expectBoard(LOST);
  });

  it('a replay can be saved, and its board played from the same first dig', async (t) => {
    const game = await visit(t, { url: await linkToLoss() });
    const downloading = game.page.waitForEvent('download');
    await game.page.click('#mbf');
    assert.deepEqual([...readFileSync(await (await downloading).path())].slice(0, 4), [5, 4, 0, 3]);

    await game.page.click('#replay-again');
    assert.equal(game.page.url(), daemon.url);
    await game.expectBoard(FIELD_OPENED);
    await game.click(3, 4);
    await game.expectBoard(['001##', '002##', '111##', '####1']);
  });

  it('a lost board can be played again, unranked', async (t) => {
    const game = await visit(t, { start: { difficulty: 'expert' } });
    await game.click(5, 7);
    await game.expectText('#score', /^[1-9]/);
    const first = await game.serverState();
    await daemon.post('resign', { gameId: first.gameId });
    await game.page.reload();
    await game.page.click('#again');
    await game.expectBoard(first.board);
    const second = await game.serverState();
    assert.notEqual(second.gameId, first.gameId);
    assert.equal(second.ranked, false);
    const watcher = await visit(t, { url: `${daemon.url}?watch=${second.watchId}` });
    await watcher.expectText('#watched', '🔴 Live · Anonymous · 😈 Expert (unranked)');
  });

  it('a link to no game, or to a number game, says so and offers a game', async (t) => {
    const { gameId } = await daemon.post('start', { game: 'number' });
    for (const id of ['nothing', gameId]) {
      const game = await visit(t, { url: `${daemon.url}?watch=${id}` });
      await game.expectText('#note', /That link names no game/);
      assert.equal((await game.serverState()).difficulty, 'easy');
    }
  });
});
