import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { browserSuite, daemon, PHONE, visit, WITHOUT_ACCOUNTS } from './support/session.js';

const NO_GUESS = { start: { noGuess: true } };

const expectName = ({ watchId }, name) =>
  expectValue(async () => (await daemon.get('state', { watchId })).player, name);

browserSuite('names on records', () => {
  it('a new name goes on this record and the next, however slow the server', async (t) => {
    const game = await visit(t, { storage: { mine_settings: { noGuess: true, player: 'Old' } } });
    const first = await game.winByLogic();
    const { release } = await game.hold(/player$/);
    await game.page.fill('#player-name', 'New');
    await game.page.click('#restart');
    const second = await game.winByLogic();
    await game.page.waitForSelector('#player-name');
    assert.equal(await game.page.inputValue('#player-name'), 'New');
    release();
    for (const win of [first, second]) await expectName(win, 'New');
  });

  it('a record gets the name that is shown, though its game began under another', async (t) => {
    const storage = { mine_settings: { player: 'New' } };
    const game = await visit(t, { start: { noGuess: true, player: 'Old' }, storage });
    await expectName(await game.winByLogic(), 'New');
    await game.page.waitForSelector('#player-name');
    assert.equal(await game.page.inputValue('#player-name'), 'New');
  });

  it('a record can be named after a reload, on its replay, and in the best times', async (t) => {
    const game = await visit(t, NO_GUESS);
    const win = await game.winByLogic();
    const rename = async (name) => {
      await game.page.fill('#player-name', name);
      await game.page.getByRole('button', { name: 'Save' }).click();
      await expectName(win, name);
    };
    await game.page.reload();
    await rename('Ada');
    await game.page.click('#open-replay');
    await game.page.click('#replay-name');
    await rename('Bea');
    await game.expectText('#watched', /Replay · Bea/);

    await game.page.click('#close-naming');
    await game.page.click('#broadcast a');
    await game.page.click('#restart');
    await game.page.click('summary');
    await game.page.getByRole('button', { name: 'Name this record' }).first().click();
    await game.page.fill('#player-name', 'Cy');
    await game.press('Escape');
    await expectName(win, 'Cy');
  });

  it('a name of 33 characters is refused aloud, and one of 32 emoji is taken', async (t) => {
    const game = await visit(t, NO_GUESS);
    const win = await game.winByLogic();
    await game.page.fill('#player-name', 'x'.repeat(33));
    await game.expectText('#rank', 'A name can have 32 characters; this has 33.');
    await game.page.click('#see-board');
    await game.expectToast('⚠️ A name can have 32 characters; this has 33.');
    await game.page.click('#open-result');
    await game.page.fill('#player-name', '💣'.repeat(32));
    await game.page.click('#restart');
    await expectName(win, '💣'.repeat(32));
  });

  it('a long name leaves the marks of hints in sight', async (t) => {
    const record = { rank: 1, difficulty: 'easy', player: 'W'.repeat(32), hintsUsed: 3 };
    const json = { records: [{ ...record, timeMs: 5000, watchId: 'id' }] };
    const game = await visit(t, PHONE);
    await game.page.route(/records\?/, (route) => route.fulfill({ json }));
    await game.page.click('summary');
    await game.expectText('.record i', '💡💡💡');
    await game.page.locator('.record').scrollIntoViewIfNeeded();
    assert.ok((await game.isInSight('.record i')) && (await game.isInSight('.record b')));
  });
}, WITHOUT_ACCOUNTS);
