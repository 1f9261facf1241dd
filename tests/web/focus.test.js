import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import {
  browserSuite, daemon, FIELD_BLANK, FIELD_OPENED, loseGame, visit, visitInPlay,
} from './support/session.js';

const SHORT = { viewport: { width: 500, height: 520 } };

browserSuite('the focus', () => {
  it('is on the board after "Start a new game", whatever opened the result', async (t) => {
    const game = await visitInPlay(t);
    await game.click(3, 0);
    await game.page.click('#see-board');
    await game.page.click('#open-result');
    await game.page.click('#restart');
    await game.expectBoard(FIELD_BLANK);
    await game.press('ArrowRight', 'Space');
    assert.deepEqual(await game.cellsWith('flag'), ['3,1']);
  });

  it('is on the board when the button that had it goes', async (t) => {
    const game = await visitInPlay(t);
    await game.page.click('#new-game');
    await game.page.getByRole('button', { name: 'Undo' }).click();
    await expectValue(() => game.focused(), '0,0');
    await game.page.goto(`${daemon.url}?watch=${(await loseGame()).watchId}`);
    await game.page.click('#replay-again');
    await expectValue(() => game.focused(), /^\d,\d$/);
  });

  it('stays in sight after H', async (t) => {
    const start = { difficulty: 'expert', noGuess: true };
    const game = await visit(t, { ...SHORT, start, storage: { mine_settings: { explain: true } } });
    await game.page.focus('.cell');
    await game.press('Enter', 'h');
    await game.expectText('#note', /💡/);
    await game.pause();
    await expectValue(() => game.isInSight(':focus'), true);
  });

  it("moves by the arrows in a dialog, which don't scroll the page behind", async (t) => {
    const game = await visitInPlay(t, SHORT);
    await game.page.click('#open-settings');
    const scrolled = () => game.page.evaluate(() => scrollY);
    const before = await scrolled();
    const stops = [];
    for (const key of ['ArrowDown', 'PageDown', 'ArrowUp', 'End', 'Home']) {
      await game.press(key);
      stops.push(await game.focused());
    }
    assert.deepEqual(stops, ['question-marks', 'large-cells', 'question-marks', '', 'explain']);
    assert.equal(await scrolled(), before);
    await game.press('Escape');
    assert.equal(await game.focused(), 'open-settings');
    await expectValue(() => game.isInSight(':focus'), true);
  });

  it('selects each field of Custom, so that typing replaces it', async (t) => {
    const game = await visit(t);
    await game.page.click('#custom');
    await game.pause();
    await game.press('6', 'Tab', '7', 'Tab', '5', 'Enter');
    const { rows, cols, mines } = await game.serverState();
    assert.deepEqual([rows, cols, mines], [6, 7, 5]);
  });
});

browserSuite('Back, and screens', () => {
  /** The page, with another before it in the history. */
  async function arriveFromElsewhere(t) {
    const prepare = (page) => page.goto(`${daemon.url}healthz`);
    return visitInPlay(t, { prepare });
  }
  const back = (game) => game.page.evaluate(() => history.back());

  it('Back closes a dialog, and then leaves', async (t) => {
    const game = await arriveFromElsewhere(t);
    await game.page.click('#open-settings');
    await back(game);
    await game.page.waitForSelector('#settings-dialog', { state: 'hidden' });
    assert.deepEqual(await game.board(), FIELD_OPENED);
    await back(game);
    await game.page.waitForURL(/healthz/);
  });

  it('dialogs that were closed cost no extra Back', async (t) => {
    const game = await arriveFromElsewhere(t);
    for (const opener of ['#open-settings', '#share']) {
      await game.page.click(opener);
      await game.press('Escape');
    }
    await back(game);
    await game.page.waitForURL(/healthz/);
  });

  it('Back from a replay returns to the ended game, and Forward to the replay', async (t) => {
    const game = await visitInPlay(t);
    await game.click(3, 0);
    await game.page.click('#open-replay');
    await game.expectText('#watched', /Replay/);
    await back(game);
    await game.expectText('#open-result', /Result/);
    await game.expectBoard(['001*#', '002##', '111*#', 'X####']);
    await game.page.goForward();
    await game.expectText('#watched', /Replay/);
  });
});
