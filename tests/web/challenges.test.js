import assert from 'node:assert/strict';
import path from 'node:path';
import { it } from 'node:test';
import { Client } from '../../src/client/client.js';
import {
  expectAttempt, hitMine, leaveResult, makeEntrant, namesIn, visitAs, winAttempt,
} from './support/arena.js';
import { scratchFolder, startDaemon } from './support/daemon.js';
import { expectValue } from './support/game-page.js';
import { ADMIN_TOKEN, QUICK_WINS } from './support/players.js';
import { browserSuite, daemon, FIELD_OPENED, PHONE, visit, visitInPlay } from './support/session.js';

/** A daemon whose clock is set back or forward by `seconds`. */
async function startShifted(seconds, ...options) {
  const shift = {
    LD_PRELOAD: path.join(path.dirname(process.env.MINESWEEPERD), 'clock_shift.so'),
    CLOCK_SHIFT: `${seconds}`,
  };
  Object.assign(process.env, shift);
  const starting = startDaemon(...QUICK_WINS, ...options);
  for (const name in shift) delete process.env[name];
  return starting;
}

browserSuite('the daily and challenges', () => {
  it('the daily is one try, which survives a reload, and leaves my own game alone', async (t) => {
    const winner = await makeEntrant('<b>Ada');
    await winAttempt(winner, 'daily');
    const game = await visitInPlay(t);
    await game.page.getByRole('link', { name: '📅 Daily' }).first().click();
    await game.expectText('#one-try', /one try, and the clock runs at once/);
    await game.expectText('#time-left', /^⏳ Next board in [\d:]+$/);
    await game.press('Tab');
    assert.equal(await game.focused(), 'play');
    await game.pause();
    await game.press('Enter');
    await game.page.fill('#ask-field', 'Grace');
    await game.pause();
    await game.press('Enter');

    await game.page.waitForSelector('.entered .cell.open');
    const me = { api: new Client(daemon.url, await game.stored('mine_account')) };
    const state = await expectAttempt(game, me, 'daily');
    assert.match(await game.focused(), /^\d+,\d+$/);
    await game.press('r', 'h', 'p');
    await game.page.reload();
    await game.expectBoard(state.board);
    await hitMine(game, me, state);
    await game.expectText('#figures', /^Difficulty 🤔 Medium · No guessing Time/);
    assert.deepEqual(await game.cellsWith('mine'), []);
    await leaveResult(game);

    await game.expectText('#arena h2', '🏅 No. 2 of 2');
    assert.deepEqual(await namesIn(game), [winner.name, 'Grace (you)']);
    assert.equal(await game.page.locator('#play, #arena .lanes a').count(), 0);
    const boast = /^Vibe Minesweeper 📅 Daily · [\d-]{10}\n[🟩⬜]{10} ❌ \d+%\nhttp:\S+\?daily$/u;
    assert.match(await game.page.inputValue('#invitation'), boast);
    await game.page.goBack();
    await game.expectBoard(FIELD_OPENED);
    await game.expectText('#new-game', /New game/);
  });

  it("yesterday's standings have replays, in Korean on a phone too", async (t) => {
    const database = ['--db', `${scratchFolder()}/games.db`];
    const yesterday = await startShifted(-86400, ...database);
    const player = await makeEntrant('어제', yesterday);
    await winAttempt(player, 'daily').finally(yesterday.stop);
    const server = await startDaemon(...QUICK_WINS, ...database);
    t.after(() => server.stop());

    const game = await visit(t, { server, url: `${server.url}?daily`, locale: 'ko-KR', ...PHONE });
    await game.page.getByRole('link', { name: '어제 순위' }).tap();
    await expectValue(() => namesIn(game), [player.name]);
    await game.page.getByRole('link', { name: `🎬 다시 보기: ${player.name}` }).tap();
    await game.page.waitForSelector('#player:not([hidden])');
    await game.page.goBack();
    await expectValue(() => namesIn(game), [player.name]);
  });

  it("a friend's challenge is made, sent, played, and found again", async (t) => {
    const [host, friend] = [await makeEntrant('Host'), await makeEntrant('Friend')];
    const hosting = await visitAs(t, host, '?challenges');
    await hosting.page.selectOption('#host-board', { label: '😊 Easy' });
    await hosting.page.selectOption('#host-span', { label: '1 hour' });
    await hosting.page.fill('#host-title', '<i>Lunch');
    await hosting.page.dblclick('#make');
    await hosting.expectText('#watched', '🤝 Challenge · <i>Lunch');
    await hosting.expectText('#time-left', /Closes in 59:/);
    await hosting.page.click('#copy-invitation');
    await hosting.expectToast('📋 Copied.');
    const link = new URL(await hosting.page.inputValue('#invitation'));
    const challengeId = link.searchParams.get('challenge');

    const playing = await visitAs(t, friend, link.search, PHONE);
    await playing.page.waitForSelector('#play');
    assert.equal((await friend.api.get('challenge', { challengeId })).total, 0);
    await playing.page.tap('#play');
    assert.equal((await expectAttempt(playing, friend, challengeId)).rows, 9);
    await winAttempt(friend, challengeId);
    await playing.setHidden(false);
    await leaveResult(playing);
    await playing.expectText('.lanes .me', /🎉 \d\d:\d\d\.\d\d$/);
    assert.equal(await playing.stored('mine_records'), null);

    await hosting.page.goBack();
    await hosting.expectText('.listed', '🤝 Challenge · <i>Lunch Open · 😊 Easy · No guessing');
    await hosting.page.click('.listed');
    await expectValue(() => namesIn(hosting), [friend.name]);
  });

  it('the whole invitation shows at any width', async (t) => {
    const host = await makeEntrant('Host');
    const { challengeId } = await host.api.post('challenges', {});
    const game = await visitAs(t, host, `?challenge=${challengeId}`, PHONE);
    await game.page.waitForSelector('#invitation');
    for (const width of [280, 320, 375, 667]) {
      await game.page.setViewportSize({ width, height: 667 });
      const clipped = await game.page.$eval('#invitation', (box) => box.scrollHeight - box.clientHeight);
      assert.equal(clipped, 0, `at ${width} px`);
    }
  });

  it('the close ends an attempt in play, and lifts the seal of one that has ended', async (t) => {
    const [slow, rash] = [await makeEntrant('Slow'), await makeEntrant('Rash')];
    const games = [await visitAs(t, slow, '?challenges'), await visitAs(t, rash, '?challenges')];
    const { challengeId } = await slow.api.post('challenges', { difficulty: 'easy', seconds: 15 });
    await slow.api.post('start', { challengeId });
    const { gameId } = await rash.api.post('start', { challengeId });
    await Promise.all(games.map(({ page }) => page.goto(`${daemon.url}?challenge=${challengeId}`)));
    await games[1].page.waitForSelector('.entered .cell.open');
    await rash.api.post('resign', { gameId });
    await games[1].setHidden(false);
    await games[1].page.click('#see-board');

    await games[0].expectText('#result-title', '⌛ Time is up');
    await expectValue(async () => (await games[1].cellsWith('mine')).length, 10);
  });

  it('the number of the board in play shows, ahead of the title', async (t) => {
    const player = await makeEntrant('Serial');
    const { challengeId } = await player.api.post('challenges', { boards: 5, title: 'Cup' });
    const { gameId } = await player.api.post('start', { challengeId });
    const game = await visitAs(t, player, `?challenge=${challengeId}`);
    await expectAttempt(game, player, challengeId);
    await game.expectText('#watched', 'Board 1 of 5 · 🤝 Challenge · Cup');
    await player.api.post('resign', { gameId });
    await game.setHidden(false);
    await game.page.waitForSelector('.over');
    await game.page.dispatchEvent('#go-on', 'click');
    await game.expectText('#watched', 'Board 2 of 5 · 🤝 Challenge · Cup');
  });

  it('the next board is not offered after the close', async (t) => {
    const player = await makeEntrant('Tardy');
    const fields = { difficulty: 'medium', boards: 2, seconds: 600 };
    const { challengeId } = await player.api.post('challenges', fields);
    const { gameId } = await player.api.post('start', { challengeId });
    const prepare = (page) => page.clock.install();
    const game = await visitAs(t, player, `?challenge=${challengeId}`, { prepare });
    await expectAttempt(game, player, challengeId);
    await player.api.post('resign', { gameId });
    await game.setHidden(false);
    await game.expectText('#go-on', '▶️ Board 2 of 2');
    await game.page.clock.fastForward(600000);
    await game.expectText('#go-on', '🏆 Standings');
  });

  it('a double click on "Standings" does not reach the screen that follows', async (t) => {
    const player = await makeEntrant('Hasty');
    const { challengeId } = await player.api.post('challenges', { difficulty: 'medium' });
    const { gameId } = await player.api.post('start', { challengeId });
    const game = await visitAs(t, player, `?challenge=${challengeId}`);
    await expectAttempt(game, player, challengeId);
    await player.api.post('resign', { gameId });
    await game.setHidden(false);
    await game.page.click('#see-board');
    await game.pause();
    await game.page.evaluate(() => addEventListener('click', ({ target }) => (window.hit = target.id)));
    await game.page.dblclick('#go-on');
    assert.equal(await game.page.evaluate(() => window.hit), 'spot');
  });

  it('an attempt that the server has lost is not said to be spent', async (t) => {
    const player = await makeEntrant('Lost');
    const { challengeId } = await player.api.post('challenges', { difficulty: 'medium' });
    await player.api.post('start', { challengeId });
    const game = await visitAs(t, player, `?challenge=${challengeId}`);
    await expectAttempt(game, player, challengeId);
    await player.api.delete('account');
    await game.setHidden(false);
    await game.expectToast('⌛ The server no longer has that attempt.');
  });

  it('an entrant who is removed is told so, and no other tab is blamed', async (t) => {
    const [host, player] = [await makeEntrant('Host'), await makeEntrant('Guest')];
    const { challengeId } = await host.api.post('challenges', { difficulty: 'medium' });
    await player.api.post('start', { challengeId });
    const game = await visitAs(t, player, `?challenge=${challengeId}`);
    await expectAttempt(game, player, challengeId);
    await host.api.delete('challenge/entrant', { challengeId, accountId: player.accountId });
    const { release } = await game.hold(/\/challenge\?/);
    await game.page.locator('.cell:not(.open)').first().click();
    await game.expectText('#announcer', /^🏳️ This attempt was ended/);
    release();
    await game.expectToast('You are no longer in this challenge.');
    await game.expectText('#arena h2', 'Players: 0');
    await game.page.click('#play');
    await game.expectToast('⚠️ You can no longer take part in this challenge.');
  });

  for (const [onward, boards] of [['the standings', 1], ['the next board', 2]]) {
    it(`the way to ${onward} tells that the challenge has been deleted`, async (t) => {
      const player = await makeEntrant('Late');
      const { challengeId } = await player.api.post('challenges', { difficulty: 'easy', boards });
      await player.api.post('start', { challengeId });
      const game = await visitAs(t, player, `?challenge=${challengeId}`);
      await expectAttempt(game, player, challengeId);
      await winAttempt(player, challengeId);
      await player.api.delete('challenge', { challengeId }, { token: ADMIN_TOKEN });
      await game.setHidden(false);
      await game.page.waitForSelector('.over');
      await game.page.dispatchEvent('#go-on', 'click');
      await game.expectText('#deleted', /That challenge has been deleted/);
      await game.page.waitForSelector('#make');
    });
  }

  it('a dead link says so', async (t) => {
    const game = await visit(t, { url: `${daemon.url}?challenge=daily-2999-01-01` });
    await game.expectText('#note', /names no challenge/);
  });

  it('without accounts there are none, and with the admin’s one is asked for', async (t) => {
    const open = async (mode) => {
      const server = await startDaemon(...QUICK_WINS, '--accounts', mode);
      t.after(() => server.stop());
      return visit(t, { server, url: `${server.url}?daily` });
    };
    const off = await open('off');
    await off.page.waitForSelector('#board');
    assert.equal(await off.page.locator('#menu a').count(), 0);
    const club = await open('admin');
    await club.expectText('#arena', /You need an account/);
    await club.page.click('#play');
    await club.expectText('#ask-title', '🔑 Sign in');
  });
}, [...QUICK_WINS, '--admin-token', ADMIN_TOKEN]);
