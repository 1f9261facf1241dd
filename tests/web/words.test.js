import assert from 'node:assert/strict';
import { it } from 'node:test';
import { browserSuite, daemon, stopClock, visit, visitInPlay } from './support/session.js';

browserSuite('every sentence is true, ours, and in the chosen language', () => {
  it('Custom says whether its board can set a record', async (t) => {
    const game = await visit(t);
    await game.page.click('#custom');
    await game.expectText('#custom-says', 'This is the size of 😊 Easy, so it can set a record.');
    await game.page.fill('#mines', '11');
    await game.expectText('#custom-says', 'Custom boards set no records.');
    await game.page.click('#custom-form .primary');
    assert.equal((await game.serverState()).ranked, false);
  });

  it("Custom's refusals are the page's own", async (t) => {
    const game = await visit(t, { url: `${daemon.url}?lang=ko` });
    const failOnBrowsersOwn = () => addEventListener('invalid', () => console.error('shown'), true);
    await game.page.evaluate(failOnBrowsersOwn);
    await game.page.click('#custom');
    const refusals = [
      [['', '9', '9'], 'rows', '행은 1부터 255까지의 정수여야 합니다.'],
      [['9', '256', '9'], 'cols', '열은 1부터 255까지의 정수여야 합니다.'],
      [['3', '3', '2.5'], 'mines', '지뢰는 1부터 8까지의 정수여야 합니다.'],
      [['1', '1', '1'], 'mines', '보드는 두 칸 이상이어야 합니다.'],
    ];
    for (const [values, wrong, message] of refusals) {
      for (const [index, id] of ['#rows', '#cols', '#mines'].entries()) {
        await game.page.fill(id, values[index]);
      }
      await game.page.click('#custom-form .primary');
      await game.expectText('#custom-says', `⚠️ ${message}`);
      assert.equal(await game.focused(), wrong);
    }
  });

  it('a dig on a certain mine is not called a forced guess', async (t) => {
    const game = await visit(t, { start: { layout: ['..*.*'] } });
    await game.click(0, 0);
    await game.expectBoard(['01###']);
    await game.click(0, 2);
    await game.expectText('#verdict', /sure to hit a mine\..* the lowest risk was 50%\.$/);
  });

  it("a hint's toast adds up to the change in the score", async (t) => {
    const game = await visitInPlay(t);
    await game.press('h');
    await game.expectText('#hints-left', '2');
    const { score } = await game.serverState();
    await game.expectToast(`💡 Hint used: −16 points, +${score} for what it opened. 2 left.`);
  });

  it('an unranked game says so, in play and when resumed', async (t) => {
    const game = await visit(t, { start: { difficulty: 'expert' } });
    await game.click(8, 8);
    assert.equal(await game.page.isVisible('#unranked'), false);
    await game.page.click('#chances');
    await game.page.click('#accept-unranked');
    await game.expectText('#unranked', 'Unranked');
    await game.page.reload();
    await game.expectToast(/goes on .* It is unranked/);
    await game.expectText('#unranked', 'Unranked');
  });

  it('a result says that its board was no-guess', async (t) => {
    const game = await visit(t, { start: { noGuess: true } });
    await game.winByLogic();
    await game.expectText('#figures', /^Difficulty 😊 Easy · No guessing Time/);
  });

  it('notes and offers follow a change of language', async (t) => {
    const game = await visitInPlay(t, { storage: { mine_settings: { explain: true } } });
    await game.press('h');
    await game.expectText('#note', /safe/);
    await game.page.selectOption('#language', 'ko');
    await game.expectText('#note', /^💡[^a-z]+$/);
    assert.equal(await game.page.textContent('#announcer'), '');
    await game.page.click('#new-game');
    await game.page.selectOption('#language', 'en');
    await game.expectText('#offers', 'Your last game will be resigned. ↩️ Undo');
  });

  it('the notice of an outage follows a change of language, as do the retries', async (t) => {
    const game = await visitInPlay(t, { prepare: stopClock });
    await game.page.route(/dig$/, (route) => {
      const message = `Busy in ${route.request().headers()['accept-language'].slice(0, 2)}`;
      return route.fulfill({ status: 503, json: { status: 503, code: 'server_busy', message } });
    });
    await game.click(3, 4);
    await game.expectText('#outage', '⏳ Busy in en');
    await game.page.selectOption('#language', 'ko');
    await game.expectText('#outage', /^⏳[^a-z]+$/);
    await game.page.clock.runFor(250);
    await game.expectText('#outage', '⏳ Busy in ko');
  });

  it("a dead link's notice stays in sight", async (t) => {
    const viewport = { width: 375, height: 600 };
    const game = await visit(t, { url: `${daemon.url}?watch=gone`, viewport, prepare: stopClock });
    await game.page.clock.runFor(60000);
    await game.expectText('#note', /That link names no game/);
    assert.ok(await game.isInSight('#note'));
    assert.equal(game.page.url(), daemon.url);
  });
});
