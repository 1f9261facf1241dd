import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectValue } from './support/game-page.js';
import { allConfirmed } from './support/hands.js';
import { browserSuite, daemon, FIELD, FIELD_OPENED, visit, visitInPlay } from './support/session.js';

browserSuite('the pause', () => {
  it('asks before it unranks, hides the board, and outlives a reload', async (t) => {
    const game = await visit(t, { start: { difficulty: 'expert' } });
    await game.press('p');
    await game.expectToast('Click a cell first!');
    await game.click(8, 8);
    await game.expectText('#score', /^[1-9]/);
    await game.press('p');
    await game.expectText('#unrank-says', /not be ranked/);
    await game.pause();
    await game.press('Enter');
    assert.equal((await game.serverState()).ranked, true);

    await game.page.click('#pause');
    await game.page.click('#accept-pause');
    await game.expectText('#pause-says', 'The clock waits for your next move.');
    assert.equal(await game.style('#pause-dialog', 'background-color'), 'rgb(10, 10, 10)');
    const { paused, ranked, version } = await game.serverState();
    assert.deepEqual({ paused, ranked }, { paused: true, ranked: false });

    await game.page.reload();
    await game.page.dblclick('#resume');
    await game.expectText('#unranked', 'Unranked');
    assert.equal(await game.focused(), '8,8');
    assert.equal((await game.serverState()).version, version);
  });

  it('follows a move that is on its way, and shows the board again if it fails', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const { release } = await game.hold(/dig$/);
    await game.click(0, 0);
    await game.press('p');
    await game.expectText('#pause-says', /Waiting/);
    release();
    await game.expectText('#pause-says', /The clock waits/);
    const { board, paused } = await game.serverState();
    assert.deepEqual({ board, paused }, { board: FIELD_OPENED, paused: true });

    await game.press('Escape');
    await game.click(3, 4);
    const json = { status: 403, code: 'not_allowed', message: 'Not now.' };
    await game.page.route('**/pause', (route) => route.fulfill({ status: 403, json }));
    await game.press('p');
    await game.expectToast('⚠️ Not now.');
    await expectValue(() => game.page.isVisible('#pause-dialog'), false);
  });

  it('is called off if the player goes on during an outage', async (t) => {
    const game = await visitInPlay(t);
    await game.page.context().setOffline(true);
    await game.press('p');
    await game.expectText('#outage', /cannot be reached/);
    await game.page.click('#resume');
    await game.page.context().setOffline(false);
    await expectValue(() => game.page.textContent('#outage'), '');
    assert.equal((await game.serverState()).paused, undefined);
  });

  it('shows, if the server stores it after the player has gone on', async (t) => {
    const game = await visit(t, { start: { difficulty: 'expert' } });
    await game.click(8, 8);
    await allConfirmed(game);
    const { gameId } = await game.serverState();
    const { arrived } = await game.hold(/pause$/);
    await game.press('p');
    await game.pause();
    await game.page.click('#unrank-dialog .primary');
    await arrived;
    await game.pause();
    const caughtUp = game.page.waitForResponse(/state/);
    await game.page.click('#resume');
    await caughtUp;
    await daemon.post('pause', { gameId });
    await expectValue(() => game.page.isVisible('#unranked'), true);
  });

  it('is called off while it waits for a move', async (t) => {
    const game = await visitInPlay(t);
    const { release } = await game.hold(/dig$/);
    await game.click(3, 4);
    await game.press('p');
    await game.page.click('#resume');
    release();
    await allConfirmed(game);
    await game.pause();
    assert.equal((await game.serverState()).paused, undefined);
  });
});
