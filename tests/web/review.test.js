import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startDaemon } from './support/daemon.js';
import { expectValue } from './support/game-page.js';
import { browserSuite, daemon, PHONE, stopClock, visit } from './support/session.js';

/** A forced guess at 25%, a needless one, a flag, a proved move, and a blunder. */
const LESSON = ['.*...*...*'];
const DIGS = [0, 2, 8];

/** Returns the game before its blunder, which is a dig at (0, 1). */
async function playLesson(server = daemon) {
  const { gameId } = await server.post('start', { layout: LESSON });
  for (const col of DIGS) await server.post('dig', { gameId, row: 0, col });
  await server.post('flag', { gameId, row: 0, col: 9 });
  return server.post('dig', { gameId, row: 0, col: 3 });
}

async function linkToLesson(server = daemon) {
  const { gameId, watchId } = await playLesson(server);
  await server.post('dig', { gameId, row: 0, col: 1 });
  return `${server.url}?watch=${watchId}`;
}

const BEFORE_BLUNDER = ['1#101###1F'];
const TAUGHT = '#lesson > :last-child';

browserSuite('review and practice', () => {
  it('the result sums up the review, which moves no button, and undoes the mine', async (t) => {
    const { gameId } = await playLesson();
    const game = await visit(t, { storage: { mine_game: { gameId } }, ...PHONE });
    const { release } = await game.hold(/review\?/);
    await game.cell(0, 1).tap();
    await game.expectText('#review', /^✅ Proved safe – /);
    const place = await game.page.locator('#restart').boundingBox();
    release();
    await game.expectText(
      '#review',
      /safe 1 🎲 Forced guess .* 1 ⚠️ Needless guess .* 1 ❌ Blunder .* 1 🍀 .* far 50%$/,
    );
    assert.deepEqual(await game.page.locator('#restart').boundingBox(), place);
    await game.expectText('#figures', /Useful clicks 6 \/ 6 Flagless No$/);

    await game.page.getByRole('dialog').getByRole('button', { name: 'Undo (unranked)' }).tap();
    await game.expectBoard(BEFORE_BLUNDER);
    await game.expectToast(/practice, and sets no record/);
    assert.equal(await game.focused(), '0,3');
    assert.notEqual((await game.serverState()).gameId, gameId);
    assert.equal(await game.page.isVisible('#undo'), false);
  });

  it('the timeline goes from mark to mark, teaches at each, and is played on from', async (t) => {
    const game = await visit(t, { url: await linkToLesson(), prepare: stopClock });
    await game.expectText('#marks', '🎲 ⚠️ ❌');
    const place = await game.page.locator('#next-mark').boundingBox();
    await game.page.focus('#next-mark');
    await game.press('Enter');
    await game.expectText(TAUGHT, /^🎲 Forced .* column 3: 25% chance of a mine The lowest was 25%/);

    await game.press('Enter');
    await game.expectText(TAUGHT, /^⚠️ .* column 9: 33% .* column 4 was safe\. 🟨/);
    await game.expectText('#announcer', /^⚠️ Needless guess .* column 4 was safe/);
    await game.expectText('[role=row]', '1 100 1 0 33 33 33 33 33 33');
    const lit = await Promise.all(['latest', 'safe', 'because'].map((name) => game.cellsWith(name)));
    assert.deepEqual(lit, [['0,8'], ['0,3'], ['0,0', '0,2']]);
    assert.deepEqual(await game.page.locator('#next-mark').boundingBox(), place);

    await game.page.selectOption('#language', 'ko');
    await game.expectText(TAUGHT, /1행 9열: 지뢰 확률 33% 🟩 1행 4열은 안전/);
    await game.page.click('#step-on');
    await game.expectText('#lesson .review', /안전한 수 1 .* 50%$/);
    assert.deepEqual(await game.cellsWith('chance'), []);
    await game.page.click('#marks i:last-child');
    await game.expectText('#step', '5 / 6');
    await game.page.click('#previous-mark');
    await game.expectText('#step', '2 / 6');

    await game.page.getByRole('button', { name: '여기서 다시 하기 (기록 제외)' }).click();
    await game.expectBoard(['1#1#######']);
    assert.equal((await game.serverState()).version, 2);
    assert.deepEqual(await game.cellsWith('chance'), []);
  });

  it('a chord is taught and judged by the worst cell that it opens', async (t) => {
    const lose = async (layout, ...moves) => {
      const { gameId, watchId } = await daemon.post('start', { layout });
      for (const [route, row, col] of moves) await daemon.post(route, { gameId, row, col });
      return visit(t, { url: `${daemon.url}?watch=${watchId}`, prepare: stopClock });
    };
    const digs = (...cells) => cells.map((cell) => ['dig', ...cell]);
    const one = await lose(['.*..*.'], ...digs([0, 0], [0, 2]), ['flag', 0, 3], ['chord', 0, 2]);
    await one.page.click('#marks i:last-child');
    await one.expectText(TAUGHT, /column 3: opens the cells around it, with up to 100% chance/);
    assert.deepEqual(await one.cellsWith('because'), ['0,0', '0,2']);

    const wrong = [['flag', 0, 0], ['flag', 1, 0], ['chord', 1, 1]];
    const two = await lose(['.**.*', '.....'], ...digs([1, 1], [0, 3], [1, 2]), ...wrong);
    await two.expectText('#note', /That move was sure to hit a mine/);
  });

  it('a replay plays at the chosen speed', async (t) => {
    const game = await visit(t, { url: await linkToLesson(), prepare: stopClock });
    await game.page.selectOption('#speed', '0.5×');
    await game.page.clock.runFor(900);
    await game.expectText('#step', '0 / 6');
    await game.page.selectOption('#speed', '4×');
    await game.page.clock.runFor(125);
    await game.expectText('#step', '1 / 6');
  });

  it('a sealed attempt offers no hint or pause, and then no review, replay or undo', async (t) => {
    const asked = [];
    const seal = async (route) => {
      asked.push(new URL(route.request().url()).pathname.split('/').pop());
      const json = await (await route.fetch()).json();
      await route.fulfill({ json: { ...json, challengeId: 'daily', sealed: true } });
    };
    const prepare = (page) => page.route(/\/(state|dig|hint|pause|review|replay|analyze)\b/, seal);
    const game = await visit(t, { start: { layout: LESSON }, prepare });
    await game.click(0, 0);
    await game.expectBoard(['1#########']);
    assert.equal(await game.page.locator('#hint, #pause, #chances').filter({ visible: true }).count(), 0);
    await game.press('h', 'p');
    await game.click(0, 1);
    await game.expectText('#review', /The review opens when the challenge closes/);
    await game.expectText('#result-dialog .tools', '👀 See the board');
    assert.deepEqual(asked.filter((name) => name !== 'state'), ['dig', 'dig']);
  });

  it('without analysis, the verdict and the lessons stand on the review', async (t) => {
    const server = await startDaemon('--web-fonts', 'off', '--analysis', 'off');
    t.after(() => server.stop());
    const game = await visit(t, { server, url: await linkToLesson(server), prepare: stopClock });
    await game.expectText('#note', /🔍 There was a safe cell: row 1, column 7/);
    await game.page.click('#marks i:nth-child(2)');
    await game.expectText(TAUGHT, /column 4 was safe/);
    await expectValue(() => game.cellsWith('because'), ['0,0', '0,2']);
    assert.deepEqual(await game.cellsWith('chance'), []);
  });
});
