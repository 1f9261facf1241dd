import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { allConfirmed } from './support/hands.js';
import {
  browserSuite, FIELD_BLANK, FIELD_OPENED, PHONE, stopClock, visit, visitInPlay,
} from './support/session.js';

/** Fills the window, so that every button of a dialog has a cell beneath it. */
const WIDE = { start: { difficulty: 'hard' }, viewport: { width: 700, height: 1000 } };

async function versionOf(game) {
  await allConfirmed(game);
  return (await game.serverState()).version;
}

// With the clock stopped, a moment lasts for as long as a busy machine needs.
browserSuite('input goes only to what it was aimed at', () => {
  it('a double click on the hint spends one, however soon the server answers', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    const middle = await game.middleOf('#hint');
    await game.page.mouse.click(...middle);
    await game.expectText('#hints-left', '2');
    await game.page.mouse.click(...middle);
    await allConfirmed(game);
    assert.equal((await game.serverState()).hintsLeft, 2);
  });

  it("a double click on a dialog's button does not reach the cell beneath", async (t) => {
    const game = await visit(t, { ...WIDE, prepare: stopClock });
    await game.click(12, 12);
    await game.expectText('#score', /^[1-9]/);
    const buttons = [
      ['#open-settings', '#settings-dialog [data-close]', 1],
      ['#share', '#share-dialog [data-close]', 1],
      ['#chances', '#chances-dialog [data-close]', 1],
      ['#chances', '#accept-unranked', 1],
      ['#custom', '#custom-form [data-close]', 1],
      ['#custom', '#custom-form .primary', 0],
    ];
    for (const [opener, button, version] of buttons) {
      await game.page.clock.runFor(3000);
      await game.page.click(opener);
      await game.page.clock.runFor(500);
      const [x, y] = await game.middleOf(button);
      const board = await game.page.locator('#board').boundingBox();
      assert.ok(y > board.y && y < board.y + board.height, `${button} is over the board`);
      await game.page.mouse.dblclick(x, y);
      assert.equal(await game.page.isVisible('dialog[open]'), false);
      assert.deepEqual(await game.cellsWith('pressed'), []);
      assert.equal(await versionOf(game), version, button);
    }
    await game.click(0, 0);
    await expectValue(() => versionOf(game), 1);
  });

  it('a double tap on a toast closes it, and does not go through', async (t) => {
    const game = await visit(t, { ...PHONE, start: { difficulty: 'medium' }, prepare: stopClock });
    await game.page.click('summary');
    await game.page.$eval('#board', (board) => board.scrollIntoView());
    const [x, y] = await game.middleOf('#toasts .toast');
    assert.ok((await game.page.locator('#board').boundingBox()).y < y);
    await game.page.touchscreen.tap(x, y);
    await game.page.mouse.click(x, y);
    assert.equal(await versionOf(game), 0);
    await game.page.clock.runFor(600);
    await game.page.touchscreen.tap(x, y);
    await expectValue(() => versionOf(game), 1);
  });

  it('a new result ignores a click or key in rhythm, even one released later', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    await game.click(3, 0);
    await game.expectText('#note', /safe cell/);
    await game.page.clock.runFor(600);
    const [x, y] = await game.middleOf('#restart');
    await game.page.mouse.click(x, y);
    await game.press('Space', 'Enter');
    await game.page.keyboard.down('Space');
    await game.page.mouse.down();
    await game.page.clock.runFor(500);
    await game.page.keyboard.down('Space');
    await game.page.keyboard.up('Space');
    await game.page.mouse.up();
    assert.ok(await game.page.isVisible('#restart'));

    await game.press('Enter', 'Enter');
    await game.expectBoard(FIELD_BLANK);
    assert.equal(await versionOf(game), 0);
  });

  for (const [locale, width] of [['en-US', 1024], ['ko-KR', 320]]) {
    it(`a late verdict moves no button (${locale}, ${width} px)`, async (t) => {
      const game = await visitInPlay(t, { locale, viewport: { width, height: 700 } });
      const { release } = await game.hold(/analyze$/);
      await game.click(3, 0);
      await game.expectText('#verdict', /…$/);
      const before = await game.middleOf('#restart');
      release();
      await game.expectText('#verdict', /4/);
      assert.deepEqual(await game.middleOf('#restart'), before);
    });
  }

  it('an explained hint, and its going, leave the board where it is', async (t) => {
    const storage = { mine_settings: { explain: true } };
    const viewport = { width: 900, height: 520 };
    const game = await visitInPlay(t, { storage, viewport, prepare: stopClock });
    const place = await game.middleOf('#board');
    await game.press('h');
    await game.expectText('#note', /💡/);
    assert.deepEqual(await game.middleOf('#board'), place);
    assert.ok(await game.isInSight('#note'));

    await game.page.click('#note');
    await game.page.evaluate(() => scrollTo(0, 1000));
    const scrolled = await game.middleOf('#board');
    const { x, y } = await game.centre(3, 0);
    // With some fonts, a toast lies over the cell until it goes.
    await game.page.clock.runFor(3000);
    await game.page.mouse.click(x, y, { button: 'right' });
    await expectValue(() => game.page.textContent('#note'), '');
    assert.deepEqual(await game.middleOf('#board'), scrolled);
  });

  it('under the mouse, a board pans to a hint only when asked to', async (t) => {
    // The one safe cell that the first dig leaves is in the far corner.
    const layout = Array(60).fill('.'.repeat(60));
    layout.splice(57, 3, ...['***', '*..', '*.*'].map((end) => end.padStart(60, '.')));
    const game = await visit(t, { start: { layout }, prepare: stopClock });
    await game.click(0, 0);
    await game.expectText('#percent', '99%');
    const place = await game.centre(0, 0);
    await game.press('h');
    await game.expectText('#offers', /Row (59|60), column (59|60)/);
    assert.deepEqual(await game.centre(0, 0), place);
    await game.page.getByRole('button', { name: 'Show', exact: true }).click();
    await game.page.clock.runFor(500);
    assert.ok(await game.isInSight('.cell.safe:focus'));
  });

  it('a press that began on the board does nothing under a dialog', async (t) => {
    const game = await visitInPlay(t);
    const { x, y } = await game.centre(3, 0);
    await game.page.mouse.move(x, y);
    await game.page.mouse.down();
    await game.page.$eval('#share', (button) => button.click());
    await game.page.mouse.up();
    assert.equal(await versionOf(game), 1);
    assert.deepEqual(await game.board(), FIELD_OPENED);
  });
});
