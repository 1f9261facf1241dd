import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import {
  browserSuite, daemon, FIELD, FIELD_OPENED, openTab, visit, visitInPlay,
} from './support/session.js';

const MOVED_ON = ['001##', '002##', '111##', '####1'];

browserSuite('several tabs', () => {
  it('each keeps its own game and its own switch, and a new one takes the latest', async (t) => {
    const first = await visitInPlay(t);
    const second = await openTab(first);
    await second.page.click('#no-guess');
    const { gameId } = await second.serverState();
    assert.equal((await (await openTab(first)).serverState()).gameId, gameId);

    await first.page.reload();
    await first.expectBoard(FIELD_OPENED);
    assert.equal(await first.page.isChecked('#no-guess'), false);
    await second.page.reload();
    await second.settle();
    assert.equal((await second.serverState()).gameId, gameId);
    assert.equal(await second.page.isChecked('#no-guess'), true);
  });

  it('the switch follows the game, and the next game follows the switch', async (t) => {
    const storage = { mine_settings: { noGuess: true } };
    const game = await visit(t, { start: { difficulty: 'medium' }, storage });
    assert.equal(await game.page.isChecked('#no-guess'), false);
    await game.page.click('#new-game');
    const { difficulty, noGuess } = await game.serverState();
    assert.deepEqual({ difficulty, noGuess }, { difficulty: 'medium', noGuess: false });
  });

  it('one catches up when it is shown, says so, and drops its old probabilities', async (t) => {
    const first = await visitInPlay(t);
    await first.page.click('#chances');
    await first.page.waitForSelector('.chance');
    await first.setHidden(true);
    const second = await openTab(first);
    await second.click(3, 4);
    await second.expectBoard(MOVED_ON);
    assert.deepEqual(await first.board(), FIELD_OPENED);

    const { release } = await first.hold(/analyze$/);
    await first.setHidden(false);
    await first.expectToast(/moved on in another tab/);
    await first.expectBoard(MOVED_ON);
    assert.deepEqual(await first.cellsWith('chance'), []);
    release();
    const { probabilities } = await daemon.post('analyze', { board: MOVED_ON, mines: 3 });
    const shown = probabilities.flat().filter((chance) => chance !== null);
    await expectValue(
      () => first.page.locator('.chance').allTextContents(),
      shown.map((chance) => `${Math.round(100 * chance)}`),
    );
  });

  it('two side by side follow each other', async (t) => {
    const first = await visitInPlay(t);
    await (await openTab(first)).click(3, 4);
    await first.expectBoard(MOVED_ON);
  });

  it('a safe click in a stale one is not blamed for the loss in another', async (t) => {
    const game = await visitInPlay(t);
    await daemon.post('dig', { gameId: (await game.serverState()).gameId, row: 3, col: 0 });
    await game.click(3, 4);
    await game.expectText('#result-title', '💥 Lost in another tab');
  });

  it('hidden watchers hold no connection, and catch up when shown', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const url = `${daemon.url}?watch=${(await game.serverState()).watchId}`;
    const metrics = async () => (await fetch(`${daemon.url}metrics`)).text();
    const openStreams = async () => /^\w+_http_streams (\d+)$/m.exec(await metrics())[1];
    const watchers = [];
    for (let count = 0; count < 6; count++) {
      watchers.push(await openTab(game, url));
      await expectValue(openStreams, '1');
      await watchers[count].setHidden(true);
      await expectValue(openStreams, '0');
    }
    await game.click(0, 0);
    await game.expectBoard(FIELD_OPENED);
    await watchers[0].setHidden(false);
    await watchers[0].expectBoard(FIELD_OPENED);
  });

  it('a watcher sees a new name, though it is no move', async (t) => {
    const { gameId, watchId } = await daemon.post('start', { layout: FIELD });
    const watcher = await visit(t, { url: `${daemon.url}?watch=${watchId}` });
    await daemon.post('dig', { gameId, row: 0, col: 0 });
    await watcher.expectBoard(FIELD_OPENED);
    await daemon.post('player', { gameId, player: 'Ada' });
    await watcher.expectText('#watched', /Live · Ada/);
  });
});
