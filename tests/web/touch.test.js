import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, expectValue } from './support/game-page.js';
import { browserSuite, FIELD, FIELD_OPENED, PHONE, stopClock, visit } from './support/session.js';

/**
 * A finger, whose touches go through the browser's own recognition of gestures.
 * @param {import('./support/game-page.js').GamePage} game
 */
async function fingerOf({ page }) {
  const devtools = await page.context().newCDPSession(page);
  return (/** @type {string} */ type, /** @type {object[]} */ ...touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
}

// With the clock stopped, no tap on a busy machine lasts long enough to be a long press.
browserSuite('playing by touch', () => {
  it('taps and flag mode win a game', async (t) => {
    const start = { layout: ['*..', '...'] };
    const game = await visit(t, { ...PHONE, start, prepare: stopClock });
    assert.equal(await game.page.isVisible('#shortcuts'), false);
    await game.cell(1, 1).tap();
    await game.expectBoard(['###', '#1#']);
    await game.page.tap('#flag-mode');
    await game.cell(0, 0).tap();
    await game.expectBoard(['F##', '#1#']);
    await game.cell(1, 1).tap();
    await game.expectBoard(['F10', '110']);
    await game.page.clock.runFor(600);
    await game.expectText('#result-title', '🎉 Congratulations!');
  });

  it('a tap on a mine loses, and the dialog follows 0.6 s later', async (t) => {
    const game = await visit(t, { ...PHONE, start: { layout: FIELD }, prepare: stopClock });
    await game.cell(0, 0).tap();
    await game.expectBoard(FIELD_OPENED);
    await game.cell(0, 3).tap();
    await game.expectBoard(['001X#', '002##', '111*#', '*####']);
    await game.page.clock.runFor(599);
    assert.equal(await game.page.isVisible('#result-title'), false);
    await game.page.clock.runFor(1);
    await game.expectText('#result-title', '💥 Game over');
  });

  it('a held finger flags once and does not dig', async (t) => {
    const game = await visit(t, { ...PHONE, start: { layout: ['*..'] } });
    const finger = await fingerOf(game);
    for (const board of ['F##', '?##']) {
      const centre = await game.centre(0, 0);
      const touched = ({ x, y }) => document.elementFromPoint(x, y).getAttribute('role');
      assert.equal(await game.page.evaluate(touched, centre), 'gridcell');
      await finger('touchStart', centre);
      await game.expectBoard([board]);
      await sleep(700); // past the browser's own long press
      await finger('touchEnd');
    }
    await game.click(0, 2, 'right');
    await expectValue(async () => (await game.serverState()).board, ['?#F']);
    assert.equal((await game.serverState()).version, 3);
  });

  const orders = {
    'no contextmenu event': ['pointerdown', 'wait', 'pointerup', 'click'],
    'an early contextmenu event': ['pointerdown', 'contextmenu', 'wait', 'pointerup', 'click'],
    'a late contextmenu event': ['pointerdown', 'wait', 'contextmenu', 'pointercancel'],
    'a contextmenu event on release': ['pointerdown', 'wait', 'pointerup', 'contextmenu'],
  };
  it('a long press flags once, whichever events the browser sends with it', async (t) => {
    const game = await visit(t, { ...PHONE, start: { layout: ['****..'] }, prepare: stopClock });
    for (const [col, [name, events]] of Object.entries(orders).entries()) {
      // From a flag, one step leads to a question mark, which a stray dig would open.
      await game.click(0, col, 'right');
      for (const type of events) {
        if (type === 'wait') await game.page.clock.runFor(1000);
        else await game.cell(0, col).dispatchEvent(type, { pointerType: 'touch' });
      }
      assert.equal((await game.board())[0][col], '?', name);
    }
    await game.cell(0, 4).tap();
    await game.expectBoard(['????1#']);
    assert.equal((await game.serverState()).version, 9);
  });

  it('panning a wide board neither digs nor flags, and the arrows follow', async (t) => {
    const game = await visit(t, { ...PHONE, start: { difficulty: 'expert' }, prepare: stopClock });
    const arrows = () => game.page.$$eval('.more.shown', (all) => all.map((i) => i.classList[1]));
    assert.deepEqual(await arrows(), ['right']);

    const finger = await fingerOf(game);
    const { x, y } = await game.centre(5, 12);
    await finger('touchStart', { x, y });
    for (let step = 1; step <= 5; step++) await finger('touchMove', { x: x - 25 * step, y });
    await expectValue(arrows, ['left', 'right']);
    await game.page.clock.runFor(1000);
    await finger('touchEnd');

    await game.click(0, 15, 'right');
    const state = await eventually(async () => {
      const latest = await game.serverState();
      assert.equal(latest.board[0][15], 'F');
      return latest;
    });
    assert.equal(state.version, 1);
  });
});
