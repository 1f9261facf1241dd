import assert from 'node:assert/strict';
import { it } from 'node:test';
import axe from 'axe-core';
import { expectValue } from './support/game-page.js';
import { beginAs, makePlayer, QUICK_WINS, winAs } from './support/players.js';
import { browserSuite, daemon, PHONE, visit } from './support/session.js';

async function expectLegible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run('#panel'));
  assert.deepEqual(violations.map(({ id, nodes }) => [id, nodes[0].html]), []);
  assert.ok(await page.$eval('#panel', (panel) => panel.scrollWidth <= panel.clientWidth));
}

browserSuite('leaderboards and profiles', () => {
  it('a 13th place is in sight on every page, and a name opens its profile', async (t) => {
    const players = [];
    for (let i = 0; i < 13; i++) players.push(await makePlayer(`<b>${i}${'W'.repeat(19)}`));
    for (const player of players) await winAs(player);
    const { entries } = await daemon.get('leaderboard', { noGuess: 'true', limit: '13' });
    const { storage, name } = players.find(({ accountId }) => accountId === entries[12].accountId);
    const viewport = { width: 320, height: 480 };
    const game = await visit(t, { ...PHONE, viewport, storage, url: `${daemon.url}?leaderboard` });
    await game.expectText('#panel > p', 'You are not on this leaderboard.');
    await game.page.tap('#board-no-guess');
    await game.expectText('.you', new RegExp(`^13 ${name} `));
    await game.expectText('#announcer', '1–10 / 13');
    assert.ok(await game.isInSight('#find-me'));
    await expectLegible(game);

    await game.page.tap('#find-me');
    await game.expectText('#announcer', '11–13 / 13');
    await game.page.selectOption('#period', 'month');
    await game.expectText('#announcer', '1–10 / 13');
    await game.page.press('#nextPage', 'Enter');
    await game.expectText('#announcer', '11–13 / 13');
    assert.equal(await game.focused(), 'nextPage');

    await game.page.getByRole('link', { name: entries[10].name }).tap();
    await game.expectText('#watched', `👤 ${entries[10].name}`);
    assert.equal(await game.page.isVisible('#erase'), false);
    await game.page.goBack();
    await game.expectText('.list', /^No\. Player Time Date 11 /);
    assert.equal(await game.page.inputValue('#period'), 'month');
  });

  it("the result gives the place or the reason, and its name is the account's", async (t) => {
    const game = await visit(t, { storage: { mine_settings: { noGuess: true } } });
    const { accountId, watchId } = await game.winByLogic();
    const { entries, total } = await daemon.get('leaderboard', { noGuess: 'true', limit: '100' });
    const { rank } = entries.find((entry) => entry.accountId === accountId);
    await game.expectText('#place', `🏅 All time: No. ${rank} of ${total} on the leaderboard`);
    await game.page.fill('#player-name', 'Cy');
    await game.page.click('#open-replay');
    await expectValue(async () => (await daemon.get('account', { accountId })).name, 'Cy');
    await game.expectText('#watched a', 'Cy');
    assert.ok(game.page.url().endsWith(watchId));

    await game.page.click('#replay-again');
    await game.expectToast(/The same board/);
    const { layout } = await daemon.get('replay', { watchId });
    await game.page.$$eval('.cell', (cells, mines) => {
      for (const cell of cells) {
        const isMine = mines[cell.dataset.row][cell.dataset.col] === '*';
        if (!isMine) cell.click();
      }
    }, layout);
    await game.expectText('#place', 'Not on the leaderboard: the game is unranked.');
  });

  it('a profile has statistics, a chart, and a history that opens replays', async (t) => {
    const player = await makePlayer('Dee');
    const first = await winAs(player);
    for (let i = 0; i < 10; i++) {
      await player.api.post('resign', { gameId: (await beginAs(player)).gameId });
    }
    await winAs(player);
    const game = await visit(t, { ...PHONE, storage: player.storage, url: `${daemon.url}?player` });
    await game.expectText('#panel', /Expert 0 \/ 10 0 \(0\) –/);
    assert.equal(await game.page.locator('#chart i').count(), 2);
    const history = game.page.locator('.list').last().locator('a');
    assert.equal(await history.count(), 10);
    await expectLegible(game);
    await game.page.tap('#more-games');
    await expectValue(() => history.count(), 12);
    await history.last().tap();
    await game.expectText('#watched', /Replay · Dee/);
    assert.ok(game.page.url().endsWith(first.watchId));
  });

  it('"Show more" reads only when the games at hand run out, and keeps the focus in sight', async (t) => {
    const player = await makePlayer();
    for (let i = 0; i < 115; i++) {
      await player.api.post('resign', { gameId: (await beginAs(player)).gameId });
    }
    const game = await visit(t, { storage: player.storage, url: `${daemon.url}?player` });
    await game.page.focus('#more-games');
    const history = game.page.locator('.list').last().locator('tr:has(td)');
    const readFor = new Set();
    let wanted = 20;
    game.page.on('request', (request) => /games\?/.test(request.url()) && readFor.add(wanted));
    for (; wanted <= 120; wanted += 10) {
      await game.pause();
      await game.press('Enter');
      await expectValue(() => history.count(), Math.min(wanted, 115));
      if (wanted < 115) assert.ok(await game.isInSight('#more-games'));
    }
    assert.deepEqual([...readFor], [100]);
  });

  it('an attempt in the history leads to its challenge', async (t) => {
    const { api, storage } = await makePlayer();
    const { challengeId } = await api.post('challenges', { difficulty: 'easy' });
    await api.post('resign', { gameId: (await api.post('start', { challengeId })).gameId });
    const game = await visit(t, { storage, url: `${daemon.url}?player` });
    const link = game.page.getByRole('link', { name: '🏁 😊 Easy' });
    assert.equal(await link.getAttribute('href'), `${daemon.url}?challenge=${challengeId}`);
    assert.equal(await game.page.locator('.list a').count(), 1, 'a sealed replay has no link');
  });
}, QUICK_WINS);
