/** What Orca was heard to need. No screen reader runs here, so these check what it would be given. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { browserSuite, daemon, FIELD, visit } from './support/session.js';

const IN_FIELD = { start: { layout: FIELD } };

/** The name of each cell in the accessibility tree, and any text that the tree has within it. */
async function spokenCells({ page }) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const namesIn = ({ ignored, name, childIds }) => [
    ...(ignored || !name?.value ? [] : [name.value]),
    ...childIds.flatMap((id) => (byId.has(id) ? namesIn(byId.get(id)) : [])),
  ];
  return nodes.filter(({ role }) => role?.value === 'gridcell').map(namesIn);
}

browserSuite('a screen reader', () => {
  it('is given the label of a cell, and not its symbol', async (t) => {
    const game = await visit(t, IN_FIELD);
    await game.click(0, 0);
    await game.click(0, 3, 'right');
    await game.page.click('#chances');
    await game.page.waitForSelector('.chance');
    const cells = await spokenCells(game);
    assert.deepEqual(cells[2], ['Row 1, column 3: 1 nearby']);
    assert.match(cells[3][0], /^Row 1, column 4: flagged/);
    assert.deepEqual(cells.filter((names) => names.length !== 1), []);
  });

  it('learns of a dialog before the page turns inert, and the focus stays in it', async (t) => {
    const game = await visit(t, IN_FIELD);
    const atOnce = await game.page.evaluate(() => {
      document.getElementById('custom').click();
      const { inert } = document.getElementById('page');
      document.getElementById('sound').focus();
      return { inert, focused: document.activeElement.id };
    });
    assert.deepEqual(atOnce, { inert: false, focused: 'rows' });
    await expectValue(() => game.page.$eval('#page', (page) => page.inert), true);
  });

  it('can still use the page if the dialog closes first', async (t) => {
    const game = await visit(t, IN_FIELD);
    const isInert = await game.page.evaluate(async () => {
      document.getElementById('custom').click();
      document.querySelector('#custom-dialog [data-close]').click();
      await new Promise((resolve) => setTimeout(resolve, 300));
      return document.getElementById('page').inert;
    });
    assert.equal(isInert, false);
  });

  it('has as long to learn of a dialog that follows another', async (t) => {
    const game = await visit(t, IN_FIELD);
    const inertAfterMs = await game.page.evaluate(async () => {
      const page = document.getElementById('page');
      document.getElementById('custom').click();
      await new Promise((resolve) => setTimeout(resolve, 150));
      const openedAt = performance.now();
      document.getElementById('custom').click();
      await new Promise((resolve) => {
        new MutationObserver(() => page.inert && resolve()).observe(page, { attributes: true });
      });
      return performance.now() - openedAt;
    });
    assert.ok(inertAfterMs > 240, `${inertAfterMs} ms`);
  });

  it('finds the reason for a hint in a live region that stays in its place', async (t) => {
    const storage = { mine_settings: { explain: true } };
    const game = await visit(t, { ...IN_FIELD, storage, viewport: { width: 400, height: 500 } });
    const region = () => game.page.$eval('#note', (note) => note.closest('[aria-live]').id);
    await game.click(0, 0);
    assert.equal(await region(), 'note-place');
    await game.press('h');
    await expectValue(region, 'notices');
  });

  it('is told each step of a replay, which has a heading', async (t) => {
    const { gameId, watchId } = await daemon.post('start', { layout: FIELD });
    await daemon.post('dig', { gameId, row: 0, col: 0 });
    await daemon.post('flag', { gameId, row: 0, col: 3 });
    await daemon.post('resign', { gameId });
    const game = await visit(t, { url: `${daemon.url}?watch=${watchId}` });
    await game.expectText('#step', '3 / 3');
    await game.page.click('#step-back');
    await game.expectText('#announcer', '2 / 3. Row 1, column 4: flagged');
    const title = await game.page.getByRole('heading', { level: 2 }).textContent();
    assert.equal(title, await game.page.textContent('#watched'));
  });
});
