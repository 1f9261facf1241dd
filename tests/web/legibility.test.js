import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { browserSuite, daemon, PHONE, visit, visitInPlay } from './support/session.js';

/** Returns the text of each element that is wider than its box. */
const clipped = ({ page }, selector) =>
  page.$$eval(selector, (elements) =>
    elements
      .filter((element) => {
        const text = new Range();
        text.selectNodeContents(element);
        const widest = Math.max(element.scrollWidth, text.getBoundingClientRect().width);
        return widest > element.offsetWidth + 0.5;
      })
      .map((element) => element.textContent),
  );

browserSuite('everything can be seen or heard', () => {
  it('under forced colours, hidden, empty and lit cells differ', async (t) => {
    const game = await visitInPlay(t, { forcedColors: 'active' });
    await game.press('h');
    await game.page.waitForSelector('.safe');
    const level = async (selector) =>
      Number(/\d+/.exec(await game.style(selector, 'background-color'))[0]);
    for (const colorScheme of ['light', 'dark']) {
      await game.page.emulateMedia({ colorScheme });
      assert.ok(Math.abs((await level('.open')) - (await level('.cell:not(.open)'))) > 100);
    }
    assert.equal(await game.style('.safe', 'border-top-width'), '3px');
  });

  it('a chord tells what it opened or set off, and the result its figures', async (t) => {
    const game = await visitInPlay(t);
    await game.click(2, 3, 'right');
    await game.click(2, 2);
    await game.expectText(
      '#announcer',
      'Row 2, column 4: 2 nearby. Row 4, column 2: 1 nearby. Row 4, column 3: 1 nearby. ' +
        'Row 4, column 4: 1 nearby. 4 cells opened.',
    );
    await game.click(0, 4, 'right');
    await game.click(1, 3);
    await game.expectText('#announcer', /^Row 1, column 4: exploded mine\..* Game over\./);
    await game.expectText('#announcer', /Time 00:.* Score \d+\. Progress \d+%\. 3BV .* Efficiency/);
    const description = await game.page.getAttribute('#result-dialog', 'aria-describedby');
    assert.equal(description, 'figures place rank');
  });

  it('a winning flood is announced with one mark after each sentence', async (t) => {
    const game = await visit(t, { start: { layout: ['...', '...', '..*'] } });
    await game.click(0, 0);
    await game.expectText('#announcer', /empty\. 8 cells opened\. 🎉 Congratulations! Difficulty /);
  });

  it('on a phone, an explained hint and its cell are both in sight', async (t) => {
    const storage = { mine_settings: { explain: true } };
    // The dig leaves cells to hint at only at the top, or only at the bottom.
    const top = ['*.*.......', '.*........', ...Array(14).fill('..........')];
    for (const [layout, row, scroll] of [[top, 10, 215], [[...top].reverse(), 4, 0]]) {
      const game = await visit(t, { ...PHONE, start: { layout }, storage });
      await game.cell(row, 5).tap();
      await game.expectText('#percent', /^9/);
      await game.page.evaluate((y) => scrollTo(0, y), scroll);
      await game.page.$eval('#hint', (button) => button.click());
      await game.expectText('#note', /💡/);
      await game.pause();
      assert.ok(await game.isInSight('#note'));
      assert.ok(await game.isInSight('.safe'));
      await game.press('p');
      await game.expectText('#pause-says', /clock/);
      assert.equal(await game.isInSight('#note'), false);
    }
  });

  it('on a phone, a replay opens at its top, with its last button in the window', async (t) => {
    const player = 'Bartholomew the Very Careful';
    const game = await visit(t, { ...PHONE, start: { difficulty: 'expert', player } });
    const { gameId } = await game.serverState();
    await daemon.post('dig', { gameId, row: 4, col: 4 });
    await daemon.post('resign', { gameId });
    await game.page.evaluate(() => scrollTo(0, 1000));
    await game.setHidden(false);
    await game.page.tap('#open-replay');
    await game.expectText('#watched', /Replay/);
    assert.equal(await game.page.evaluate(() => scrollY), 0);
    const { y, height } = await game.page.locator('#retry').boundingBox();
    assert.ok(y + height <= PHONE.viewport.height);
  });

  it('hard is whole in 1366×650 and medium in 360 px; what runs off shows an arrow', async (t) => {
    const game = await visit(t, { viewport: { width: 1366, height: 650 } });
    const corner = (index) => game.isInSight(`[data-row="${index}"][data-col="${index}"]`);
    await game.page.click('[data-difficulty=hard]');
    await game.pause();
    assert.ok((await corner(0)) && (await corner(23)) && (await game.isInSight('#new-game')));

    await game.page.setViewportSize({ width: 800, height: 650 });
    const arrow = await game.page.locator('.more.down.shown').boundingBox();
    assert.ok(arrow.y + arrow.height <= 650);

    await game.page.click('[data-difficulty=medium]');
    await game.page.setViewportSize({ width: 360, height: 740 });
    await expectValue(() => game.page.locator('.more.shown, .pans').count(), 0);
    assert.deepEqual(await clipped(game, '#viewport'), []);
  });

  it('notices leave the side when a screen without a board opens', async (t) => {
    const viewport = { width: 1366, height: 650 };
    const game = await visit(t, { viewport, start: { difficulty: 'hard' } });
    const offCentre = () =>
      game.page.evaluate(() => {
        const { left, right } = document.querySelector('#notices').getBoundingClientRect();
        return Math.abs(left + right - document.body.clientWidth) > 2;
      });
    assert.equal(await offCentre(), true);
    await game.page.getByRole('link', { name: 'Profile' }).click();
    await expectValue(offCentre, false);
  });

  it('a 255×255 game reopens at its last move, and is drawn wherever it pans', async (t) => {
    const { gameId } = await daemon.post('start', { rows: 255, cols: 255, mines: 15000 });
    await daemon.post('dig', { gameId, row: 200, col: 180 });
    const game = await visit(t, { storage: { mine_game: { gameId } } });
    assert.ok(await game.isInSight('[data-row="200"][data-col="180"].open[tabindex="0"]'));
    await game.page.$eval('#viewport', (viewport) => viewport.scrollTo(1e6, 0));
    await game.click(0, 254, 'right');
    await expectValue(async () => (await game.serverState()).board[0][254], 'F');
    assert.ok((await game.page.locator('.cell').count()) < 3000);
  });

  it("the leaderboard's menus are whole on the narrowest phones", async (t) => {
    const game = await visit(t, { ...PHONE, url: `${daemon.url}?leaderboard=medium` });
    const widths = async () => {
      const boxOf = (id) => game.page.locator(id).boundingBox();
      return [(await boxOf('#board-difficulty')).width, (await boxOf('#period')).width];
    };
    const whole = await widths();
    for (const width of [320, 280]) {
      await game.page.setViewportSize({ width, height: 640 });
      // The text is a little smaller there.
      for (const [menu, shown] of (await widths()).entries()) assert.ok(shown > 0.97 * whole[menu]);
      assert.ok(await game.isInSight('#board-no-guess'));
    }
  });

  it("the leaderboard's two arrows stay on one line, however long the ranks", async (t) => {
    const game = await visit(t, { ...PHONE, url: `${daemon.url}?leaderboard=medium` });
    await game.page.setViewportSize({ width: 280, height: 640 });
    const previous = game.page.locator('#previousPage');
    await previous.evaluate((arrow) => arrow.after('100001–100020 / 900000'));
    const next = await game.page.locator('#nextPage').boundingBox();
    assert.equal(next.y, (await previous.boundingBox()).y);
  });

  it('no line of a replay can start with a dot', async (t) => {
    const { gameId, watchId } = await daemon.post('start', { difficulty: 'medium', noGuess: true });
    await daemon.post('dig', { gameId, row: 4, col: 4 });
    await daemon.post('resign', { gameId });
    const game = await visit(t, { url: `${daemon.url}?watch=${watchId}` });
    for (const selector of ['#note', '#watched']) {
      await game.expectText(selector, /·.*·/);
      assert.doesNotMatch(await game.page.textContent(selector), / ·/);
    }
  });

  it('"100%", a certain mine and a Korean date are not clipped', async (t) => {
    const best = { time: 5999.99, score: 1234, date: '2026-12-25T12:00:00Z' };
    const layout = ['.*.'.padEnd(30, '.'), '.'.repeat(30), '.'.repeat(30)];
    const storage = { mine_records: { easy: best } };
    const viewport = { width: 450, height: 700 };
    const game = await visit(t, { start: { layout }, storage, locale: 'ko-KR', viewport });
    await game.click(2, 9);
    await game.page.click('#chances');
    await game.page.click('summary');
    await game.expectText('.p100', '100');
    await game.expectText('.record span', /2026\. 12\. 25\.$/);
    assert.deepEqual(await clipped(game, '.chance, .record span'), []);
    await game.page.$eval('[data-row="0"][data-col="0"]', (cell) => cell.click());
    await game.expectText('#percent', '100%');
    assert.deepEqual(await clipped(game, '#percent'), []);
  });
}, ['--web-fonts', 'on']);
