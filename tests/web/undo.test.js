import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import {
  browserSuite, daemon, FIELD, FIELD_BLANK, FIELD_OPENED, loseGame, openTab, stopClock, visit,
  visitInPlay,
} from './support/session.js';

const undoButton = (game) => game.page.getByRole('button', { name: 'Undo' });

const expectResigned = ({ watchId }) =>
  expectValue(async () => (await daemon.get('state', { watchId })).lastMove.action, 'resign');

browserSuite('a game that is thrown away', () => {
  it('can be taken back for ten seconds, however it went', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    const { gameId } = await game.serverState();
    const ways = [
      () => game.page.click('#new-game'),
      () => game.press('r', 'r'),
      () => game.page.click('[data-difficulty=medium]'),
      () => game.page.click('#no-guess'),
      async () => {
        await game.page.goto(`${daemon.url}?watch=${(await loseGame()).watchId}`);
        await game.page.click('#replay-again');
      },
    ];
    for (const throwAway of ways) {
      await game.page.clock.runFor(3000);
      await throwAway();
      await undoButton(game).waitFor();
      assert.notEqual((await game.serverState()).gameId, gameId);
      await game.page.clock.runFor(9900);
      await undoButton(game).click();
      await game.expectBoard(FIELD_OPENED);
      assert.equal((await game.serverState()).gameId, gameId);
      assert.equal(await game.page.isChecked('#no-guess'), false);
    }
    await game.page.clock.runFor(20000);
    await expectValue(() => game.stored('mine_dropped'), {});
    assert.equal((await game.serverState()).status, 'playing');
  });

  it('goes at once, and is then resigned, which its watchers see', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    const old = await game.serverState();
    const watcher = await visit(t, { url: `${daemon.url}?watch=${old.watchId}` });
    await game.hold(/start$/);
    await game.page.click('#new-game');
    assert.deepEqual(await game.board(), FIELD_BLANK);
    await game.page.clock.runFor(10000);
    await watcher.expectText('#watched', /Replay/);
    await watcher.expectText('#note', /Resigned/);
    assert.equal(await undoButton(game).count(), 0);
  });

  it('outlives a reload, comes back by U, and is resigned on the next visit', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    const old = await game.serverState();
    await game.press('r');
    await game.serverState();
    await game.page.reload();
    await undoButton(game).waitFor();
    await game.press('u');
    await game.expectBoard(FIELD_OPENED);

    await game.press('r');
    await game.page.goto('about:blank');
    await game.page.clock.runFor(60000);
    await game.page.goto(daemon.url);
    await expectResigned(old);
  });

  it('is not offered back if it was never dug', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await game.page.click('#new-game');
    await game.serverState();
    assert.equal(await undoButton(game).count(), 0);
  });

  it('is not resigned while another tab has it', async (t) => {
    const first = await visitInPlay(t, { prepare: stopClock });
    const second = await openTab(first);
    await second.press('r');
    await undoButton(second).waitFor();
    await second.page.clock.runFor(10000);
    await expectValue(() => second.stored('mine_dropped'), {});
    assert.equal((await first.serverState()).status, 'playing');
  });

  it('is offered back by a tab that has not seen it begin', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await daemon.post('dig', { gameId: (await game.serverState()).gameId, row: 0, col: 0 });
    await game.press('r');
    await game.expectText('#offers', /Undo/);
    await undoButton(game).click();
    await game.expectBoard(FIELD_OPENED);
  });

  it('is offered back after a reload, though another tab has it', async (t) => {
    const first = await visitInPlay(t, { prepare: stopClock });
    const second = await openTab(first);
    await second.press('r');
    await second.serverState();
    await second.page.reload();
    await second.expectText('#offers', /Undo/);
    await undoButton(second).click();
    await second.expectBoard(FIELD_OPENED);
  });

  it('is still offered after the tab that has it reloads, but not by that tab', async (t) => {
    const first = await visitInPlay(t, { prepare: stopClock });
    const second = await openTab(first);
    await second.press('r');
    await second.serverState();
    await first.page.reload();
    await first.expectBoard(FIELD_OPENED);
    assert.equal(await undoButton(first).count(), 0);
    await second.page.reload();
    await second.expectText('#offers', /Undo/);
    await undoButton(second).click();
    await second.expectBoard(FIELD_OPENED);
  });

  it('is offered by no other tab once it has been taken back', async (t) => {
    const first = await visitInPlay(t, { prepare: stopClock });
    await first.press('r');
    await first.serverState();
    const second = await openTab(first);
    await undoButton(first).click();
    await first.expectBoard(FIELD_OPENED);
    await second.page.reload();
    await second.settle();
    assert.equal(await undoButton(second).count(), 0);
  });

  it('need not be, to see the no-guess best times', async (t) => {
    const game = await visitInPlay(t);
    await game.page.click('summary');
    await game.expectText('#record-cards section:first-child h2', '😊 Easy');
    await game.page.check('#records-no-guess');
    await game.expectText('#record-cards section:first-child h2', '😊 Easy · No guessing');
    assert.deepEqual(await game.board(), FIELD_OPENED);
  });
});
