import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { makePlayer } from './support/players.js';
import {
  browserSuite, daemon, FIELD, FIELD_OPENED, loseGame, openTab, visit,
} from './support/session.js';

browserSuite('the solver in the page', () => {
  it('the no-guess switch starts such a game, and is remembered', async (t) => {
    const game = await visit(t);
    assert.equal((await game.serverState()).noGuess, false);
    await game.page.check('#no-guess');
    assert.equal((await game.serverState()).noGuess, true);
    await game.page.reload();
    assert.ok(await game.page.isChecked('#no-guess'));
  });

  it('the switch follows a custom board that is taken back', async (t) => {
    for (const noGuess of [true, false]) {
      const storage = { mine_settings: { noGuess: !noGuess } };
      const game = await visit(t, { start: { rows: 12, cols: 12, mines: 30, noGuess }, storage });
      await game.click(6, 6);
      await game.page.click('#no-guess');
      assert.equal((await game.serverState()).noGuess, !noGuess);
      await game.page.getByRole('button', { name: 'Undo' }).click();
      await game.expectText('#score', /^[1-9]/);
      assert.equal(await game.page.isChecked('#no-guess'), noGuess);
      await game.press('r');
      assert.equal((await game.serverState()).noGuess, noGuess);
    }
  });

  it('the switch keeps the choice while a board is played again', async (t) => {
    for (const size of [{ difficulty: 'medium' }, { rows: 12, cols: 12, mines: 30 }]) {
      const { gameId, watchId } = await daemon.post('start', { noGuess: true, ...size });
      await daemon.post('dig', { gameId, row: 4, col: 4 });
      await daemon.post('resign', { gameId });
      const storage = { mine_settings: { noGuess: true } };
      const game = await visit(t, { url: `${daemon.url}?watch=${watchId}`, storage });
      await game.page.click('#replay-again');
      await game.serverState();
      assert.ok(await game.page.isChecked('#no-guess'));
      await game.page.reload();
      await game.expectToast(/goes on where you left it/);
      assert.ok(await game.page.isChecked('#no-guess'));

      await game.page.goto(`${daemon.url}?watch=${watchId}`);
      await game.page.click('#replay-again');
      await game.serverState();
      await game.page.getByRole('button', { name: 'Undo' }).click();
      await game.expectToast(/goes on where you left it/);
      assert.ok(await game.page.isChecked('#no-guess'));
      await game.press('r');
      assert.equal((await game.serverState()).noGuess, true);
    }
  });

  it('the switch keeps the choice while two tabs each play a board again', async (t) => {
    const url = `${daemon.url}?watch=${(await loseGame()).watchId}`;
    const first = await visit(t, { url, storage: { mine_settings: { noGuess: true } } });
    for (const tab of [first, await openTab(first, url)]) {
      await tab.page.click('#replay-again');
      await tab.expectBoard(FIELD_OPENED);
    }
    await first.page.reload();
    await first.expectToast(/goes on where you left it/);
    assert.ok(await first.page.isChecked('#no-guess'));
  });

  it('the switch keeps the choice though storage is full', async (t) => {
    const url = `${daemon.url}?watch=${(await loseGame()).watchId}`;
    const game = await visit(t, { url, storage: { mine_settings: { noGuess: true } } });
    await game.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full.', 'QuotaExceededError');
      };
    });
    await game.page.click('#replay-again');
    await game.expectBoard(FIELD_OPENED);
    await game.page.click('[data-difficulty=easy]');
    await game.page.getByRole('button', { name: 'Undo' }).click();
    await game.expectToast(/goes on where you left it/);
    assert.ok(await game.page.isChecked('#no-guess'));
  });

  it('the switch follows a game from another device, unless it may be practice', async (t) => {
    const cases = [
      [{ layout: FIELD }, true, true],
      [{ difficulty: 'expert' }, true, false],
      [{ rows: 12, cols: 12, mines: 30, noGuess: true }, false, true],
    ];
    for (const [fields, before, after] of cases) {
      const { api, storage } = await makePlayer();
      await api.post('dig', { gameId: (await api.start(fields)).gameId, row: 0, col: 0 });
      storage.mine_settings = { noGuess: before };
      const game = await visit(t, { url: `${daemon.url}?player`, storage });
      await game.page.getByRole('button', { name: '▶️' }).click();
      await game.expectToast(/goes on where you left it/);
      assert.equal(await game.page.isChecked('#no-guess'), after);
      await game.page.reload();
      await game.expectToast(/goes on where you left it/);
      assert.equal(await game.page.isChecked('#no-guess'), after);
    }
  });

  it('a board too dense for no guessing says so, and stays untouched', async (t) => {
    const game = await visit(t, { start: { rows: 2, cols: 9, mines: 13, noGuess: true } });
    await game.click(0, 4);
    await game.expectToast(/^⚠️ /);
    assert.deepEqual(await game.cellsWith('pressed'), []);
    assert.equal((await game.serverState()).status, 'ready');
  });

  it('an explained hint lights the numbers it rests on, and says why', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await game.page.click('#open-settings');
    await game.page.check('#explain');
    await game.press('Escape');
    await game.click(0, 0);
    const [response] = await Promise.all([game.page.waitForResponse(/hint$/), game.press('h')]);
    const { hint, message } = await response.json();
    await game.expectText('#note', message);
    assert.notEqual(hint.reason, 'guess');
    const because = hint.because.map(({ row, col }) => `${row},${col}`).sort();
    assert.deepEqual(await game.cellsWith('because'), because);
    assert.deepEqual(await game.cellsWith('safe'), [`${hint.row},${hint.col}`]);

    await game.click(0, 3, 'right');
    assert.deepEqual(await game.cellsWith('because'), []);
  });

  it('probabilities warn first, unrank the game, and follow each move', async (t) => {
    const game = await visit(t, { start: { difficulty: 'expert', noGuess: true } });
    await game.click(8, 8);
    await game.expectText('#score', /^[1-9]/);
    await game.page.click('#chances');
    await game.expectText('#chances-dialog', /will then not be ranked/);
    await game.page.getByRole('button', { name: 'Cancel' }).click();
    assert.equal((await game.serverState()).ranked, true);
    assert.deepEqual(await game.cellsWith('chance'), []);

    await game.page.click('#chances');
    await game.page.click('#accept-unranked');
    for (let round = 0; round < 2; round++) {
      const { board, mines } = await game.serverState();
      const { probabilities, safe } = await daemon.post('analyze', { board, mines });
      const hidden = probabilities.flat().filter((chance) => chance !== null);
      const isClose = (text, index) => Math.abs(text - 100 * hidden[index]) < 1;
      const shown = () => game.page.locator('.chance').allTextContents();
      await expectValue(async () => (await shown()).filter(isClose).length, hidden.length);
      await game.click(safe[0].row, safe[0].col);
      await expectValue(async () => (await game.serverState()).version, round + 2);
    }
    assert.equal((await game.serverState()).ranked, false);
    await game.page.click('#new-game');
    assert.deepEqual(await game.cellsWith('chance'), []);
    assert.equal(await game.page.getAttribute('#chances', 'aria-pressed'), 'false');
  });

  it('after a needless loss, the verdict shows the safe cells', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await game.click(0, 0);
    await game.click(3, 0);
    await game.expectText('#verdict', /There was a safe cell: row 4, column \d/);
    const { safe } = await daemon.post('analyze', { board: FIELD_OPENED, mines: 3 });
    assert.deepEqual(await game.cellsWith('safe'), safe.map(({ row, col }) => `${row},${col}`));
  });

  it('after a coin toss, the verdict says that the guess was forced', async (t) => {
    const game = await visit(t, { start: { layout: ['..*', '...'] } });
    await game.click(0, 0);
    await game.click(0, 2);
    await game.expectText('#verdict', /forced\. Your risk was 50%; the lowest was 50%\.$/);
  });
});
