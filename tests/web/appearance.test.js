import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startDaemon } from './support/daemon.js';
import { eventually, expectValue } from './support/game-page.js';
import { browserSuite, FIELD, FIELD_OPENED, PHONE, stopClock, visit } from './support/session.js';

/** @param {import('./support/game-page.js').GamePage} game */
const measure = ({ page }) =>
  page.evaluate(() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const outside = [...document.querySelectorAll('main *:not(#viewport *)')].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > document.documentElement.clientWidth;
    });
    return {
      outside: outside.map((element) => element.outerHTML.slice(0, 60)),
      cell: box('.cell').width,
      column: box('#above').width,
      isCut: box('#board').width > box('#viewport').width,
      showsMore: document.querySelector('.more.right.shown') !== null,
    };
  });

browserSuite('appearance', () => {
  it('every board fits every window, or pans at 22 px and shows that it does', async (t) => {
    const server = await startDaemon('--web-fonts', 'on');
    t.after(() => server.stop());
    const game = await visit(t, { server });
    const windows = [[320, 568], [375, 667], [768, 1024], [1280, 800], [667, 375]];
    for (const name of ['easy', 'medium', 'expert', 'hard']) {
      await game.page.click(`[data-difficulty=${name}]`);
      for (const [width, height] of windows) {
        await game.page.setViewportSize({ width, height });
        await eventually(async () => {
          const { outside, cell, column, isCut, showsMore } = await measure(game);
          const where = `${name} at ${width}×${height}: cells of ${cell}`;
          assert.deepEqual(outside, [], where);
          assert.ok(cell >= 22 && cell <= 48 && column <= 520, where);
          assert.ok(!isCut || (cell === 22 && width < 768), where);
          assert.equal(showsMore, isCut, where);
        });
      }
    }
    assert.equal(await game.page.isVisible('#subtitle'), false);
  });

  it('large cells and high contrast are settings, and are remembered', async (t) => {
    const game = await visit(t, PHONE);
    assert.equal(await game.style('.cell', 'background-color'), 'rgb(30, 30, 30)');
    await game.page.click('#open-settings');
    await game.page.check('#large-cells');
    await game.page.check('#high-contrast');
    assert.equal((await measure(game)).cell, 44);
    await game.page.reload();
    await expectValue(async () => (await measure(game)).cell, 44);
    assert.equal(await game.style('.cell', 'background-color'), 'rgb(85, 85, 85)');
  });

  it('a board of 255×255 opens, takes marks, and follows the keyboard', async (t) => {
    const layout = Array(255).fill('.'.repeat(255));
    layout[254] = `${'.'.repeat(252)}*.*`;
    const game = await visit(t, { start: { layout } });
    await game.page.evaluate(() => document.querySelector('.cell').focus());
    await game.press('Enter');
    await expectValue(() => game.page.textContent('#percent'), '99%');
    await game.press('Control+End', 'Space', 'ArrowLeft', 'Enter');
    const corner = () =>
      game.page.evaluate(() => {
        const { x, y } = document.activeElement.getBoundingClientRect();
        return document.elementFromPoint(x + 5, y + 5).ariaLabel;
      });
    await expectValue(() => game.focused(), 'restart');
    await game.press('Escape');
    await expectValue(corner, 'Row 255, column 254: 2 nearby');
  });

  it('particles, toasts, cells and confetti move as specified', async (t) => {
    const motion = { reducedMotion: 'no-preference', viewport: { width: 400, height: 600 } };
    const game = await visit(t, { start: { layout: ['..*'] }, prepare: stopClock, ...motion });
    const count = (selector) => game.page.locator(selector).count();
    assert.equal(await count('#particles i'), 15);
    assert.equal(await game.style('.toast', 'animation-delay'), '0s, 2.5s');
    await game.page.clock.runFor(2999);
    assert.equal(await count('.toast'), 1);
    await game.page.clock.runFor(1);
    assert.equal(await count('.toast'), 0);

    await game.click(0, 0);
    await expectValue(() => count('#confetti i'), 80);
    assert.match(await game.style('.n1', 'animation'), /^0\.25s .*revealPop$/);
    await game.page.emulateMedia({ reducedMotion: 'reduce' });
    assert.equal(await game.style('.n1', 'animation-name'), 'none');
    assert.equal(await game.style('#confetti', 'display'), 'none');
    await game.page.clock.runFor(5000);
    assert.equal(await count('#confetti'), 0);
  });

  it('the timer runs from first click to end, and cells are drawn in place', async (t) => {
    const prepare = (page) => page.clock.install();
    const game = await visit(t, { start: { layout: FIELD }, prepare });
    const cell = await game.cell(0, 2).elementHandle();
    await game.page.clock.fastForward(5000);
    await game.expectText('#timer', '00:00');
    await game.click(0, 0);
    await game.expectBoard(FIELD_OPENED);
    assert.equal(await cell.textContent(), '1');
    await game.page.clock.fastForward('10:00');
    await game.expectText('#timer', /^10:\d\d$/);

    await game.click(3, 0);
    await game.expectText('#result-title', /Game over/);
    const final = await game.page.innerText('#timer');
    await game.page.clock.fastForward(5000);
    assert.equal(await game.page.innerText('#timer'), final);
  });
});
