import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder, startDaemon, startProxy } from './support/daemon.js';
import { expectValue, waitFor } from './support/game-page.js';
import { browserSuite, daemon, FIELD, FIELD_OPENED, stopClock, visit } from './support/session.js';

const MOVES = /\/api\/game\/(dig|flag|chord|hint|moves)$/;

browserSuite('the network', () => {
  it('a reload resumes the game, with its marks and its clock', async (t) => {
    const game = await visit(t);
    await game.page.click('[data-difficulty=medium]');
    await game.click(8, 8);
    await game.expectText('#timer', /^00:(?!00)/);
    const { gameId, board } = await game.serverState();
    const row = board.findIndex((line) => line.includes('#'));
    const flagged = await daemon.post('flag', { gameId, row, col: board[row].indexOf('#') });

    await game.page.reload();
    await game.expectToast(/Your game goes on/);
    await game.expectBoard(flagged.board);
    assert.notEqual(await game.page.innerText('#timer'), '00:00');
    await game.expectText('[data-difficulty][aria-pressed=true]', /Medium/);
  });

  it("a game that ends leaves another tab's game to be resumed", async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const { gameId } = await daemon.post('start', {});
    const store = (value) => localStorage.setItem('mine_game', value);
    await game.page.evaluate(store, JSON.stringify({ gameId }));
    await game.click(0, 3);
    await game.expectText('#result-title', /Game over/);
    assert.deepEqual(await game.stored('mine_game'), { gameId });
  });

  it('a game that has expired is replaced, and the page says so', async (t) => {
    const gameId = '00000000-0000-4000-8000-000000000000';
    const game = await visit(t, { storage: { mine_game: { gameId } } });
    await game.expectToast(/has expired/);
    assert.equal((await game.serverState()).status, 'ready');
  });

  it('damaged or blocked storage does not stop the game', async (t) => {
    const mine_settings = { rows: 1e9, language: 'constructor', player: 7 };
    const damaged = { storage: { mine_settings, mine_game: '{"gam', mine_records: 'null' } };
    const block = () => Object.defineProperty(window, 'localStorage', { get: () => null.denied });
    for (const options of [damaged, { prepare: (page) => page.addInitScript(block) }]) {
      const game = await visit(t, options);
      await game.click(8, 8);
      await expectValue(async () => (await game.board())[8][8], '0');
      await game.page.click('summary');
      await game.expectText('#record-cards section:first-child', /My best None yet/);
    }
  });

  it('stored clicks that are junk are left out, and the rest are sent', async (t) => {
    const { gameId } = await daemon.post('start', { layout: FIELD });
    const flag = { action: 'flag', row: 0, col: 0, mark: 'flag' };
    const moves = [null, { ...flag, row: 99 }, { action: 'dig' }, flag];
    const storage = { mine_game: { gameId }, mine_unsent: { [gameId]: { version: 0, moves } } };
    const game = await visit(t, { storage });
    await expectValue(async () => (await game.serverState()).board[0], 'F####');
  });

  it('at 200 ms of latency, fast clicks show at once and count once, in order', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const { gameId } = await game.serverState();
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await game.page.route(MOVES, async (route) => {
      await Promise.all([released, sleep(200)]);
      await route.continue();
    });
    const clicks = [
      ['dig', 0, 4], ['flag', 0, 3], ['flag', 3, 0], ['flag', 3, 0], ['dig', 1, 3], ['flag', 3, 0],
      ['dig', 1, 4], ['flag', 2, 3], ['dig', 3, 4], ['dig', 3, 3], ['flag', 3, 0], ['dig', 3, 2],
    ];
    for (const [index, [action, row, col]] of clicks.entries()) {
      const { x, y } = await game.centre(row, col);
      await game.page.mouse.click(x, y, { button: action === 'dig' ? 'left' : 'right' });
      if (index !== 4) continue;
      assert.deepEqual(await game.board(), ['###F#', '#####', '#####', '?####']);
      assert.deepEqual(await game.cellsWith('pressed'), ['0,4', '1,3']);
      release();
    }
    await game.expectBoard(['###F1', '###22', '###F#', 'F#111']);
    assert.deepEqual(await game.cellsWith('pressed'), []);

    await daemon.post('resign', { gameId });
    const { moves } = await daemon.get('replay', { gameId });
    assert.deepEqual(moves.slice(0, -1).map(({ action, row, col }) => [action, row, col]), clicks);
  });

  it('a move whose reply is lost is not applied again', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await game.page.route(MOVES, async (route) => {
      const response = await route.fetch();
      await (response.ok() ? route.abort() : route.fulfill({ response }));
    });
    await game.click(0, 0);
    await game.click(0, 3, 'right');
    await game.click(2, 3, 'right');
    await game.page.click('#hint');
    await game.click(3, 0, 'right');
    await game.expectToast(/Hint used/);
    await game.page.unrouteAll({ behavior: 'wait' });
    await game.click(3, 0, 'right');
    await expectValue(async () => (await game.serverState()).board[3][0], '?');
    const { version, hintsLeft } = await game.serverState();
    assert.deepEqual({ version, hintsLeft }, { version: 6, hintsLeft: 2 });
  });

  it('a move still counts when another tab has moved first', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await daemon.post('dig', { gameId: (await game.serverState()).gameId, row: 0, col: 0 });
    await game.click(3, 4);
    await game.expectBoard(['001##', '002##', '111##', '####1']);
  });

  it('a new game is not disturbed by a late reply to the old one', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const held = waitFor((resolve) => game.page.route(MOVES, resolve, { times: 1 }));
    await game.click(0, 3);
    const route = await held;
    await game.page.click('#new-game');
    await route.fulfill({ response: await route.fetch() });
    await game.click(0, 0, 'right');
    await expectValue(async () => (await game.serverState()).version, 1);
    await game.expectBoard(['F####', '#####', '#####', '#####']);
  });

  it('a server that says nothing is noticed, and waited for', async (t) => {
    const game = await visit(t, { start: { layout: FIELD }, prepare: stopClock });
    const held = waitFor((resolve) => game.page.route(MOVES, resolve, { times: 1 }));
    await game.click(0, 0);
    const route = await held;
    await game.page.clock.runFor(3000);
    await game.expectText('#outage', /Waiting for the server/);
    await route.continue();
    await game.expectBoard(FIELD_OPENED);
  });

  it('a refusal to serve shows its reason, and the move is sent again', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const json = { code: 'rate_limited', message: 'Slow down.' };
    await game.page.route(MOVES, (route) =>
      route.fulfill({ status: 429, headers: { 'Retry-After': '1' }, json }),
    );
    await game.click(0, 0);
    await game.expectText('#outage', '⏳ Slow down.');
    await game.page.unrouteAll({ behavior: 'wait' });
    await game.expectBoard(FIELD_OPENED);
  });

  it('under a sub-path, play and watching go on after the server is killed', async (t) => {
    const directory = scratchFolder();
    const start = () => startDaemon('--db', `${directory}/games.db`, '--web-fonts', 'off');
    let server = await start();
    t.after(() => server.stop());
    const url = await startProxy(t, () => server);
    const game = await visit(t, { server, url, start: { layout: FIELD } });
    await game.click(0, 0);
    await game.expectBoard(FIELD_OPENED);
    await game.page.click('#share');
    const link = await game.page.inputValue('#link');
    assert.ok(link.startsWith(`${url}?watch=`));
    await game.press('Escape');
    const watcher = await visit(t, { url: link });
    await watcher.expectBoard(FIELD_OPENED);

    await server.stop('SIGKILL');
    await game.click(3, 4);
    await game.click(0, 3, 'right');
    for (const each of [game, watcher]) await each.expectText('#outage', /cannot be reached/);

    server = await start();
    for (const each of [game, watcher]) {
      await each.expectBoard(['001F#', '002##', '111##', '####1']);
      assert.equal(await each.page.textContent('#outage'), '');
    }
  });
});
