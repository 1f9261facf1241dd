import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startDaemon } from './support/daemon.js';
import { expectValue } from './support/game-page.js';
import { allConfirmed } from './support/hands.js';
import {
  browserSuite, daemon, FIELD, FIELD_BLANK, FIELD_OPENED, loseGame, openTab, stopClock, visit,
  visitInPlay,
} from './support/session.js';

const BUG = { status: 500, code: 'internal_error', message: 'The server has a bug.' };
const EXPLAINED = { storage: { mine_settings: { explain: true } } };

const refuse = (page, routes, json, times) =>
  page.route(routes, (route) => route.fulfill({ status: json.status, json }), { times });

const retry = (game) => game.page.getByRole('button', { name: 'Try again' }).click();

browserSuite('failures', () => {
  it('one 500 on /state, /replay or /start passes unnoticed', async (t) => {
    const game = await visitInPlay(t);
    for (const routes of [/state\?/, /replay\?/, /start$/]) await refuse(game.page, routes, BUG, 1);
    await game.page.reload();
    await game.expectBoard(FIELD_OPENED);
    await game.page.click('#new-game');
    await game.click(0, 0, 'right');
    await expectValue(async () => (await game.serverState()).board[0], 'F####');
    await game.page.goto(`${daemon.url}?watch=${(await loseGame()).watchId}`);
    await game.expectText('#step', '2 / 2');
  });

  it('lasting 500s on /state or /replay keep the game, and offer another try', async (t) => {
    const game = await visitInPlay(t);
    await refuse(game.page, /state\?/, BUG, 3);
    await game.page.reload();
    await game.expectText('#offers', '⚠️ The server has a bug. Try again');
    assert.doesNotMatch(`${await game.toasts()}`, /expired/);
    await retry(game);
    await game.expectBoard(FIELD_OPENED);

    await refuse(game.page, /replay\?/, BUG, 3);
    await game.page.goto(`${daemon.url}?watch=${(await loseGame()).watchId}`);
    await retry(game);
    await game.expectText('#step', '2 / 2');
  });

  it('a game that cannot be read is offered back if a new one replaces it', async (t) => {
    const game = await visitInPlay(t);
    await refuse(game.page, /state\?/, BUG, 6);
    await game.page.reload();
    await game.expectText('#offers', /Try again/);
    await game.page.click('#new-game');
    await game.page.getByRole('button', { name: 'Undo' }).click();
    await game.expectBoard(FIELD_OPENED);
  });

  it('a replaced game that cannot be read waits for the next visit, with no error', async (t) => {
    const game = await visit(t);
    let tries = 0;
    game.page.on('response', (response) => (tries += response.status() === 500));
    await refuse(game.page, /state\?/, BUG, 3);
    await game.page.evaluate(() => localStorage.setItem('mine_dropped', '{"damaged":0}'));
    await game.page.reload();
    await expectValue(() => tries, 3);
    await game.pause();
    assert.doesNotMatch(`${await game.toasts()}`, /⚠️/);
    assert.deepEqual(await game.stored('mine_dropped'), { damaged: 0 });
    await game.page.reload();
    await expectValue(() => game.stored('mine_dropped'), {});
  });

  it('a game that was seen undug is not offered back, though it cannot be read', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const { gameId } = await game.serverState();
    let refusals = 0;
    game.page.on('response', (response) => (refusals += response.status() === 500));
    await refuse(game.page, new RegExp(`state.*${gameId}`), BUG);
    await game.page.click('#new-game');
    await expectValue(() => refusals, 3);
    await expectValue(() => game.page.textContent('#outage'), '');
    assert.equal(await game.page.textContent('#offers'), '');
  });

  it('lasting 500s on /start or a move keep the clicks, and a click tries again', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await refuse(game.page, /start$/, BUG, 3);
    await game.page.click('#new-game');
    await game.click(0, 0, 'right');
    await game.expectText('#offers', /Try again/);
    await refuse(game.page, /(flag|moves)$/, BUG, 3);
    await game.click(0, 1, 'right');
    await game.serverState();
    await retry(game);
    await expectValue(async () => (await game.serverState()).board[0], 'FF###');
  });

  it('a game that expires in play is replaced', async (t) => {
    const game = await visitInPlay(t);
    await refuse(game.page, /dig$/, { status: 400, code: 'unknown_game', message: '' }, 1);
    await game.click(3, 4);
    await game.expectToast(/has expired/);
    await game.expectBoard(FIELD_BLANK);
    assert.equal(await game.page.textContent('#offers'), '');
  });

  it('while /state is slow, the board is covered and says that it is loading', async (t) => {
    const game = await visitInPlay(t);
    const { release } = await game.hold(/state\?/);
    await game.page.reload();
    await game.expectText('#loading', /Loading/);
    assert.equal(await game.isInSight('.cell'), false);
    assert.equal(await game.page.getAttribute('#board', 'aria-busy'), 'true');
    release();
    await game.expectBoard(FIELD_OPENED);
    assert.ok(await game.isInSight('.cell'));
  });

  it('a reply that is held for 10 s does not set the clock back', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    const { arrived, release } = await game.hold(/dig$/, 'reply');
    await game.click(3, 4);
    await arrived;
    await game.page.clock.runFor(10500);
    release();
    await game.expectBoard(['001##', '002##', '111##', '####1']);
    assert.match(await game.page.innerText('#timer'), /^00:[1-5]\d$/);
  });

  it('after a slow first reply, the clock is read again', async (t) => {
    const prepare = (page) => page.clock.install();
    const game = await visit(t, { start: { layout: FIELD }, prepare });
    const { arrived, release } = await game.hold(/dig$/, 'reply');
    await game.click(0, 0);
    await arrived;
    await game.page.clock.fastForward(10000);
    await game.page.route(/state\?/, async (route) => {
      await route.fulfill({ json: { ...(await game.serverState()), elapsedMs: 600000 } });
    });
    release();
    await game.expectText('#timer', /^10:/);
  });

  it('a hint shows that it is on its way, and is not bought twice', async (t) => {
    const game = await visitInPlay(t);
    const { release } = await game.hold(/hint$/);
    await game.page.click('#hint');
    assert.equal(await game.style('#hint[aria-busy=true]', 'border-top-style'), 'dashed');
    await game.page.click('#hint');
    await game.press('h');
    release();
    await allConfirmed(game);
    assert.equal((await game.serverState()).hintsLeft, 2);
    assert.equal(await game.page.getAttribute('#hint', 'aria-busy'), 'false');
  });

  it('a hint whose reply is lost keeps its reason, and the game its rank', async (t) => {
    const game = await visit(t, { start: { difficulty: 'expert', noGuess: true }, ...EXPLAINED });
    await game.click(8, 8);
    let hint;
    const lose = async (route) => {
      ({ hint } = await (await route.fetch()).json());
      await route.abort();
    };
    await game.page.route(/hint$/, lose, { times: 1 });
    await game.press('h');
    await game.expectText('#note', /had to be safe/);
    assert.deepEqual(await game.cellsWith('safe'), [`${hint.row},${hint.col}`]);
    const because = hint.because.map(({ row, col }) => `${row},${col}`);
    assert.deepEqual((await game.cellsWith('because')).sort(), because.sort());
    const { hintsLeft, ranked } = await game.serverState();
    assert.deepEqual({ hintsLeft, ranked }, { hintsLeft: 2, ranked: true });
  });

  it('with --analysis off, a hint whose reply is lost shows its cell and no error', async (t) => {
    const server = await startDaemon('--web-fonts', 'off', '--analysis', 'off');
    t.after(() => server.stop());
    const game = await visit(t, { server, start: { difficulty: 'expert' }, ...EXPLAINED });
    await game.click(8, 8);
    const lose = (route) => route.fetch().then(() => route.abort());
    await game.page.route(/hint$/, lose, { times: 1 });
    await game.press('h');
    await expectValue(async () => (await game.cellsWith('safe')).length, 1);
    await game.pause();
    assert.doesNotMatch(`${await game.toasts()}`, /⚠️/);
  });

  for (const part of ['request', 'reply']) {
    it(`queued clicks outlive a tab closed during a ${part}, and count once`, async (t) => {
      const game = await visitInPlay(t);
      const { arrived } = await game.hold(/(hint|dig|flag|moves)$/, part);
      await game.press('h');
      await arrived;
      await game.click(3, 0, 'right');
      await game.click(2, 3, 'right');
      await game.page.close();
      const next = await openTab(game);
      await allConfirmed(next);
      const { version, hintsLeft, minesLeft } = await next.serverState();
      assert.deepEqual([version, hintsLeft, minesLeft], [4, 2, 1]);
    });

    it(`a hint keeps its reason after a reload during its ${part}`, async (t) => {
      const game = await visitInPlay(t, EXPLAINED);
      const { arrived } = await game.hold(/hint$/, part);
      await game.press('h');
      await arrived;
      await game.page.goto('about:blank');
      await game.page.unrouteAll();
      await game.page.goto(daemon.url);
      await game.expectText('#note', /^💡|safe/);
      await game.expectToast(/^💡 Hint used: −\d+ points, \+\d+ for what it opened\. 2 left/);
      const { lastMove, hintsLeft } = await game.serverState();
      assert.deepEqual(await game.cellsWith('safe'), [`${lastMove.row},${lastMove.col}`]);
      assert.notDeepEqual(await game.cellsWith('because'), []);
      assert.equal(hintsLeft, 2);
    });
  }

  it('a hint that a reload has cut off asks no reason of a server without analysis', async (t) => {
    const server = await startDaemon('--web-fonts', 'off', '--analysis', 'off');
    t.after(() => server.stop());
    const game = await visitInPlay(t, { ...EXPLAINED, server });
    const { arrived } = await game.hold(/hint$/, 'reply');
    await game.press('h');
    await arrived;
    await game.page.goto('about:blank');
    await game.page.unrouteAll();
    const { release } = await game.hold(/features$/);
    const asked = [];
    game.page.on('request', (request) => asked.push(request.url()));
    await game.page.goto(server.url);
    await game.expectToast(/^💡 Hint used/);
    release();
    await game.pause();
    assert.doesNotMatch(asked.join(), /analyze/);
  });

  it('Share that waits for a slow start leaves another dialog open', async (t) => {
    const game = await visit(t);
    await game.serverState();
    const { arrived, release } = await game.hold(/start$/, 'reply');
    await game.press('r');
    await arrived;
    await game.page.click('#share');
    await game.page.click('#custom');
    release();
    await game.serverState();
    await game.pause();
    assert.ok(await game.page.isVisible('#custom-dialog'));
  });

  it('a download of a game that has expired says so', async (t) => {
    const game = await visit(t, { url: `${daemon.url}?watch=${(await loseGame()).watchId}` });
    const expired = (route) => route.continue({ url: `${daemon.url}api/game/replay?watchId=gone` });
    await game.page.route(/format=/, expired);
    await game.page.click('#rawvf');
    await game.expectToast(/^⚠️ .*game/i);
  });
});
