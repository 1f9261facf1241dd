import assert from 'node:assert/strict';
import { it } from 'node:test';
import axe from 'axe-core';
import { browserSuite, daemon, FIELD, visit } from './support/session.js';

/** Shows each number from 1 to 8 once all its safe cells but the first are open. */
const EVERY_NUMBER = ['**..**...', '.***.***.', '**.*.*.*.', '**.*.****'];

/**
 * The viewport that forbids zooming is part of the design, and so are the numbers' colours, which
 * are let off unless the page is in high contrast.
 * @param {import('./support/game-page.js').GamePage} game
 */
async function audit({ page }) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    const off = { enabled: false };
    const rules = { 'meta-viewport': off, 'meta-viewport-large': off };
    const options = { rules, preload: false, resultTypes: ['violations'] };
    const isExcused = (id, { html }) =>
      id === 'color-contrast' && / n\d/.test(html) && !document.querySelector('.high-contrast');
    return (await window.axe.run(options)).violations.flatMap(({ id, nodes }) =>
      nodes.filter((node) => !isExcused(id, node)).map((node) => `${id}: ${node.html}`),
    );
  });
  assert.deepEqual(violations, []);
}

/**
 * The WCAG contrast of each number with its cell. axe-core passes no verdict on a lone character.
 * @param {import('./support/game-page.js').GamePage} game
 */
const numberContrasts = ({ page }) =>
  page.$$eval('.cell.open:not(:empty)', (cells) => {
    const luminance = (color) => {
      const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
      const [red, green, blue] = color.match(/\d+/g).map((part) => linear(part / 255));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return cells.map((cell) => {
      const { color, backgroundColor } = getComputedStyle(cell);
      return [cell.textContent, luminance(color) / luminance(backgroundColor)];
    });
  });

browserSuite('accessibility', () => {
  for (const [locale, contrast] of [['ko-KR', 'no-preference'], ['en-US', 'more']]) {
    it(`axe-core finds nothing in any dialog or mode (${locale}, ${contrast})`, async (t) => {
      const game = await visit(t, { start: { layout: FIELD }, locale, contrast });
      await game.click(0, 0);
      await game.page.click('summary');
      await game.page.click('#chances');
      await game.page.waitForSelector('.chance');
      await audit(game);
      for (const opener of ['#open-settings', '#share', '#custom', '#open-board', '#pause']) {
        await game.page.click(opener);
        await audit(game);
        await game.press('Escape');
      }
      await game.click(3, 0);
      await game.expectText('#verdict', /🔍/);
      await audit(game);
      await game.page.click('#open-replay');
      await game.expectText('#step', '2 / 2');
      await audit(game);
    });
  }

  it('axe-core finds nothing in the warning of probabilities, or in a win', async (t) => {
    const game = await visit(t, { start: { noGuess: true, difficulty: 'medium' } });
    await game.click(4, 4);
    await game.page.click('#chances');
    await audit(game);
    await game.press('Escape');
    await game.page.click('[data-difficulty=easy]');
    await game.page.check('#no-guess');
    await game.winByLogic();
    await game.page.waitForSelector('#player-name');
    await audit(game);
  });

  it('numbers have their specified colours, or on request a contrast of 7', async (t) => {
    const { gameId } = await daemon.post('start', { layout: EVERY_NUMBER });
    const digs = EVERY_NUMBER.flatMap((line, row) =>
      [...line].flatMap((symbol, col) => (symbol === '.' ? [{ action: 'dig', row, col }] : [])),
    );
    await daemon.post('moves', { gameId, moves: digs.slice(1) });
    const storage = { mine_game: { gameId } };

    const game = await visit(t, { storage });
    const colours = '6ab7ff 00e676 ff4466 9c27b0 ff9800 00bcd4 e040fb 888888'.split(' ');
    for (const [index, hex] of colours.entries()) {
      const rgb = [...Buffer.from(hex, 'hex')].join(', ');
      assert.equal(await game.style(`.n${index + 1}`, 'color'), `rgb(${rgb})`);
    }
    const contrasts = await numberContrasts(await visit(t, { storage, contrast: 'more' }));
    assert.equal(new Set(contrasts.map(([number]) => number)).size, 8);
    assert.deepEqual(contrasts.filter(([, ratio]) => ratio < 7), []);
  });
});
