import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { browserSuite, FIELD, FIELD_OPENED, visit } from './support/session.js';

/** @param {import('./support/game-page.js').GamePage} game */
async function tabToBoard(game) {
  for (let tabs = 0; tabs < 20 && (await game.focused()) !== '0,0'; tabs++) await game.press('Tab');
  assert.equal(await game.focused(), '0,0');
}

browserSuite('playing by keyboard', () => {
  it('the board is one tab stop, within which the keys move', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await tabToBoard(game);
    const steps = [
      ['ArrowLeft', '0,0'], ['ArrowRight', '0,1'], ['ArrowDown', '1,1'], ['End', '1,4'],
      ['ArrowUp', '0,4'], ['Home', '0,0'], ['PageDown', '3,0'], ['Control+Home', '0,0'],
      ['Control+End', '3,4'], ['Tab', 'flag-mode'], ['Shift+Tab', '3,4'], ['Shift+Tab', 'no-guess'],
    ];
    for (const [key, focused] of steps) {
      await game.press(key);
      assert.equal(await game.focused(), focused, key);
    }
  });

  it('a game is won, with each result spoken', async (t) => {
    const game = await visit(t, { start: { layout: ['*..', '...'] } });
    await tabToBoard(game);
    assert.equal(await game.cell(1, 1).getAttribute('aria-label'), 'Row 2, column 2: hidden');
    await game.press('Space');
    await game.expectText('#announcer', 'Row 1, column 1: flagged');
    await game.press('ArrowRight', 'ArrowDown', 'Enter');
    await game.expectText('#announcer', 'Row 2, column 2: 1 nearby');
    assert.equal(await game.focused(), '1,1');
    await game.press('Enter');
    await game.expectText('#announcer', / 🎉 Congratulations!/);
    await expectValue(() => game.focused(), 'restart');
    await game.pause();
    await game.press('Enter');
    await game.expectBoard(['###', '###']);
    assert.equal(await game.focused(), '1,1');
  });

  it('a game is lost, and the dialog holds the focus and gives it back', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await tabToBoard(game);
    await game.press('Enter');
    await game.expectText('#announcer', 'Row 1, column 1: empty. 9 cells opened.');
    await game.press('PageDown', 'Enter');
    await expectValue(() => game.focused(), 'restart');

    const stops = [];
    for (const key of [...Array(6).fill('Tab'), 'Shift+Tab']) {
      await game.press(key);
      stops.push(await game.focused());
    }
    assert.equal(stops.join(' '), 'undo-result again open-replay share-result see-board restart see-board');
    await game.press('Escape');
    assert.equal(await game.focused(), '3,0');
    assert.match(await game.cell(3, 0).getAttribute('aria-label'), /: exploded mine$/);
  });

  const layouts = {
    'a Latin layout': ['f', 'H', 'r'],
    'a Korean layout': ['ㄹ', 'ㅗ', 'ㄱ'],
    'an input method': ['Process', 'Process', 'Process'],
  };
  for (const [layout, [f, h, r]] of Object.entries(layouts)) {
    it(`F, H and R work under ${layout}, but not with Control`, async (t) => {
      const game = await visit(t, { start: { layout: FIELD } });
      const devtools = await game.page.context().newCDPSession(game.page);
      const press = (key, code) =>
        devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code });
      await game.click(0, 0);
      await game.expectBoard(FIELD_OPENED);

      for (const [key, code] of [[f, 'KeyF'], [h, 'KeyH'], [r, 'KeyR']]) {
        await game.page.dispatchEvent('body', 'keydown', { key, code, ctrlKey: true });
      }
      await press(f, 'KeyF');
      await game.expectText('#mode', '🚩 Flag');
      await press(h, 'KeyH');
      await game.expectText('#hints-left', '2');
      assert.equal((await game.serverState()).version, 2);
      await press(r, 'KeyR');
      await game.expectBoard(Array(4).fill('#####'));
    });
  }
});
