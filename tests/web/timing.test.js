import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeEntrant, visitAs } from './support/arena.js';
import { expectValue } from './support/game-page.js';
import { QUICK_WINS } from './support/players.js';
import {
  browserSuite, daemon, FIELD_OPENED, openTab, stopClock, visit, visitInPlay,
} from './support/session.js';

browserSuite('unlucky timing', () => {
  it('a game that was taken back is not resigned on the next visit', async (t) => {
    const first = await visitInPlay(t, { prepare: stopClock });
    const { gameId } = await first.serverState();
    await first.press('r');
    await first.serverState();
    await first.press('u');
    await first.expectBoard(FIELD_OPENED);
    await first.page.goto('about:blank');
    await first.page.clock.runFor(60000);

    const next = await openTab(first);
    await expectValue(() => next.stored('mine_dropped'), {});
    assert.equal((await daemon.get('state', { gameId })).status, 'playing');
  });

  it('the time left runs on while the standings cannot be read', async (t) => {
    const game = await visitAs(t, await makeEntrant('Ann'), '?daily');
    await game.page.waitForSelector('#time-left');
    await (await game.hold(/challenge\?/)).arrived;
    const shown = await game.page.innerText('#time-left');
    await sleep(3000);
    assert.notEqual(await game.page.innerText('#time-left'), shown);
  });

  it('a win whose reply comes after "New game" is still a personal best', async (t) => {
    const start = { difficulty: 'easy', noGuess: true };
    const game = await visit(t, { start, prepare: stopClock });
    const { gameId, mines } = await game.serverState();
    // Every reply arrives but the one that tells of the win.
    await game.page.route(/(dig|moves)$/, async (route) => {
      const response = await route.fetch();
      if ((await response.json()).status !== 'won') await route.fulfill({ response });
    });
    for (let cell = { row: 4, col: 4 }, version = 1; cell; version++) {
      await game.click(cell.row, cell.col);
      await expectValue(async () => (await game.serverState()).version, version);
      const { board, status } = await game.serverState();
      cell = status === 'playing' && (await daemon.post('analyze', { board, mines })).safe[0];
    }
    await game.press('r');
    await game.page.clock.runFor(10000);
    await expectValue(() => game.stored('mine_dropped'), {});
    const { watchId, ranked } = await daemon.get('state', { gameId });
    assert.ok(ranked);
    assert.equal((await game.stored('mine_records'))?.['easy-noGuess'].watchId, watchId);
  });

  it('a name is not asked for on a screen that has since been left', async (t) => {
    const game = await visit(t, { url: `${daemon.url}?daily` });
    const { arrived, release } = await game.hold(/accounts$/);
    await game.page.click('#play');
    await arrived;
    await game.page.click('#broadcast a');
    release();
    await game.serverState();
    assert.equal(await game.page.isVisible('#ask-dialog'), false);
  });

  for (const button of ['#erase', '#signOut']) {
    it(`${button} spares an account that another tab has signed in to since`, async (t) => {
      const [ada, bob] = [await makeEntrant('Ada'), await makeEntrant('Bob')];
      const first = await visitAs(t, ada, '?player');
      await first.page.click(button);
      await first.expectText('#ask-says', new RegExp(ada.name));
      const second = await openTab(first, `${daemon.url}?player#${bob.token}`);
      await second.page.click('#ask-yes');
      await first.expectText('#watched', `👤 ${bob.name}`);

      if (await first.page.isVisible('#ask-yes')) await first.page.click('#ask-yes');
      await expectValue(() => first.page.isVisible('#ask-dialog'), false);
      assert.equal((await bob.api.get('account')).name, bob.name);
      assert.equal((await first.stored('mine_account')).token, bob.token);
    });
  }

  it('a sign-in link is kept for another try if the server does not answer', async (t) => {
    const ada = await makeEntrant('Ada');
    const prepare = (page) => page.route(/account$/, (route) => route.abort(), { times: 1 });
    const game = await visit(t, { url: `${daemon.url}?player#${ada.token}`, prepare });
    await game.page.waitForSelector('#ask-dialog[open]');
    assert.match(await game.page.inputValue('#ask-field'), new RegExp(ada.token));
    await game.page.click('#ask-yes');
    await game.expectText('#ask-says', `Sign in as “${ada.name}”?`);
  });

  it('the clock leaves out a pause that ended before its reply came', async (t) => {
    const game = await visitInPlay(t);
    const { arrived, release } = await game.hold(/pause$/, 'reply');
    await game.press('p');
    await arrived;
    await sleep(5000);
    await game.page.click('#resume');
    await game.click(3, 4);
    await expectValue(async () => (await game.serverState()).version, 2);
    release();
    await sleep(1500);
    const shown = Number((await game.page.innerText('#timer')).slice(-2));
    const ahead = shown - (await game.serverState()).elapsedMs / 1000;
    assert.ok(ahead < 2, `the clock is ${ahead} s ahead`);
  });
}, QUICK_WINS);
