import assert from 'node:assert/strict';
import { it } from 'node:test';
import { eventually, expectValue } from './support/game-page.js';
import { browserSuite, daemon, FIELD, FIELD_OPENED, visit, WITHOUT_ACCOUNTS } from './support/session.js';

const KOREAN_FIELD = { start: { layout: FIELD }, locale: 'ko-KR' };

browserSuite('playing with a mouse', () => {
  it("each of the server's difficulties has a button that starts it", async (t) => {
    const game = await visit(t, { locale: 'ko-KR' });
    await game.expectToast('새 게임이 시작되었습니다! 첫 클릭은 안전합니다.');
    const labels = {
      expert: '😈 고급 16×30 (지뢰 99개)',
      medium: '🤔 중급 16×16 (지뢰 40개)',
      hard: '🔥 어려움 24×24',
      easy: '😊 초급 9×9 (지뢰 10개)',
    };
    for (const { name } of (await daemon.get('difficulties')).difficulties.reverse()) {
      await game.page.click(`[data-difficulty=${name}]`);
      const atOnce = await game.board();
      const state = await game.serverState();
      assert.equal(state.difficulty, name);
      assert.deepEqual(atOnce, state.board);
      await game.expectText('[data-difficulty][aria-pressed=true]', labels[name] ?? /×/);
      await game.expectText('#mines-left', `${state.mines}`);
    }
  });

  it('a custom board is checked, and then started', async (t) => {
    const game = await visit(t);
    await game.page.click('[data-difficulty=custom]');
    await game.page.fill('#rows', '4');
    await game.page.fill('#cols', '7');
    await game.page.fill('#mines', '28');
    await game.pause();
    await game.press('Enter');
    assert.ok(await game.page.isVisible('#mines:invalid'));
    await game.page.fill('#mines', '27');
    await game.press('Enter');
    await game.expectBoard(Array(4).fill('#######'));
    await game.click(2, 2);
    await game.expectText('#figures', /^Difficulty 4×7 \(27 mines\)/);
  });

  it('a win updates the counters, flags the mines and shows the figures', async (t) => {
    const game = await visit(t, KOREAN_FIELD);
    await game.click(0, 0);
    await game.expectBoard(FIELD_OPENED);
    await game.expectText('#score', '16');
    await game.expectText('#percent', '52%');
    await game.expectText('#timer', /^00:(?!00)\d\d$/);

    for (const [row, col] of [[0, 4], [1, 3], [1, 4], [2, 4], [3, 1], [3, 2], [3, 3], [3, 4]]) {
      await game.click(row, col);
    }
    await game.expectBoard(['001F1', '00222', '111F1', 'F1111']);
    await game.expectText('#mines-left', '0');
    await game.expectText('#result-title', '🎉 축하합니다!');
    await game.expectText(
      '#figures',
      /^난이도 4×5 \(지뢰 3개\) 시간 00:\d\d\.\d\d 점수 36 힌트 사용 0 \/ 3 3BV 9 3BV\/s \d+\.\d\d 효율 100% 유효 클릭 9 \/ 9 깃발 없이 예$/,
    );
    assert.equal(await game.stored('mine_records'), null);

    await game.page.getByRole('button', { name: '새 게임 시작' }).click();
    await game.expectBoard(Array(4).fill('#####'));
    await game.expectText('#timer', '00:00');
  });

  it('a loss shows every mine and wrong flag, and stops the game', async (t) => {
    const game = await visit(t, KOREAN_FIELD);
    await game.click(0, 0);
    await game.click(0, 4, 'right');
    await game.click(3, 0, 'right');
    await game.click(2, 3);
    const lost = ['001*!', '002##', '111X#', 'F####'];
    await game.expectBoard(lost);
    assert.equal(await game.style('.exploded', 'background-color'), 'rgb(255, 68, 102)');
    await game.expectText('#result-title', '💥 게임 오버');
    await game.expectText('#figures', /점수 16 진행률 52% 3BV 1 \/ 9 /);

    await game.page.click('#see-board');
    await game.click(3, 4, 'right');
    assert.deepEqual(await game.board(), lost);
    await game.page.click('#open-result');
    await game.expectText('#result-title', '💥 게임 오버');
  });

  it('the right button and flag mode cycle through flag, question mark and blank', async (t) => {
    const game = await visit(t, { start: { layout: ['*..'] }, locale: 'ko-KR' });
    for (const [board, minesLeft] of [['F##', '0'], ['?##', '1'], ['###', '1']]) {
      await game.click(0, 0, 'right');
      await game.expectBoard([board]);
      await game.expectText('#mines-left', minesLeft);
    }
    await game.expectText('#mode', '⛏ 파기');
    await game.page.click('#flag-mode');
    await game.expectText('#mode', '🚩 깃발');
    await game.expectToast('🚩 깃발 모드 ON');
    assert.equal(await game.style('#flag-mode', 'border-top-color'), 'rgb(255, 213, 79)');
    await game.click(0, 1);
    await game.click(0, 2);
    await game.expectText('#mines-left', '-1');
    await expectValue(async () => (await game.serverState()).board, ['#FF']);
  });

  it('a click, the middle button and the action button each chord', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    await game.click(0, 0);
    await game.expectBoard(FIELD_OPENED);
    await game.page.click('#chord');
    await game.expectToast(/Flag all the mines around a number/);

    await game.click(0, 3, 'right');
    await game.click(0, 2);
    await game.expectBoard(['001F#', '0022#', '111##', '#####']);
    await game.click(3, 0, 'right');
    await game.click(2, 0, 'middle');
    await game.expectBoard(['001F#', '0022#', '111##', 'F1###']);
    await game.click(2, 3, 'right');
    await game.page.click('#chord');
    await game.expectBoard(['001F1', '00222', '111F1', 'F111#']);
  });

  it('a click at the very edge counts, though the cell shrinks', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const { x, y } = await game.cell(1, 3).boundingBox();
    await game.page.mouse.click(x + 1, y + 1, { delay: 50 });
    await game.expectBoard(['#####', '###2#', '#####', '#####']);
  });

  it('hints wait for the first click, open a cell each, and run out', async (t) => {
    const game = await visit(t, KOREAN_FIELD);
    await game.page.click('#hint');
    await game.expectToast('먼저 칸을 하나 클릭하세요!');
    await game.click(0, 0);
    for (const left of ['2', '1', '0']) {
      await game.page.click('#hint');
      await game.expectText('#hints-left', left);
      await game.expectToast(new RegExp(`^💡 힌트 사용! .* ${left}회 남음$`));
    }
    await game.page.click('#hint');
    await game.expectToast(/^⚠️ .*힌트/);
    const state = await game.serverState();
    assert.equal(state.opened, 12);
    await game.expectBoard(state.board);
    await game.expectText('#score', `${state.score}`);
  });

  it('a ranked win is a personal best, takes a name as text, and opens its replay', async (t) => {
    const game = await visit(t, { locale: 'ko-KR' });
    await game.page.check('#no-guess');
    const win = await game.winByLogic();
    await game.expectToast('🏆 새로운 최고 기록!');
    const { time, score, date } = (await game.stored('mine_records'))['easy-noGuess'];
    assert.deepEqual([time, score], [win.elapsedMs / 1000, win.score]);
    assert.ok(Date.parse(date) > 0);

    // The name has R, F and H in it, which must not act as shortcuts here.
    const name = '<img src=x> RFH 지뢰';
    await game.page.click('#player-name');
    await game.page.keyboard.type(name);
    await game.press('Enter');
    await game.expectToast('✅ 이름을 저장했습니다.');
    const { records } = await daemon.get('records', { noGuess: 'true' });
    assert.deepEqual(records.map((record) => record.player), [name]);

    await game.press('Escape');
    await game.page.getByText('🏆 최고 기록 보기').click();
    await game.expectText('#record-cards section:first-child', /내 기록 ⭐ \d+ .* 서버 기록 1\. <img/);
    await game.page.getByRole('link', { name }).click();
    await game.expectText('#watched', `🎬 다시 보기 · ${name} · 😊 초급 · 찍기 없음`);
  });

  it('a slower win leaves the personal best, and carries the remembered name', async (t) => {
    const mine_records = { 'easy-noGuess': { time: 0.001, score: 1, date: '2025-01-01' } };
    const mine_settings = { noGuess: true, player: 'Kim' };
    const game = await visit(t, { storage: { mine_records, mine_settings } });
    assert.equal((await game.winByLogic()).player, 'Kim');
    await game.expectText('#result-title', '🎉 Congratulations!');
    assert.deepEqual(await game.stored('mine_records'), mine_records);
    assert.ok(!(await game.toasts()).includes('🏆 New best time!'));
  });

  it('a name that is typed is kept without Save, for the next win too', async (t) => {
    const game = await visit(t, { storage: { mine_settings: { noGuess: true } } });
    const expectName = ({ watchId }) =>
      expectValue(async () => (await daemon.get('state', { watchId })).player, 'Lee');
    const first = await game.winByLogic();
    // The next game then starts before the server has the name.
    const { release } = await game.hold(/\/player$/);
    await game.page.click('#player-name');
    await game.page.keyboard.type('Lee');
    await game.page.click('#restart');
    assert.equal((await game.serverState()).player, 'Lee');
    release();
    await expectName(first);
    await game.expectToast('✅ Your name is saved.');
    await expectName(await game.winByLogic());
  });

  it('sounds play until they are muted, which is remembered', async (t) => {
    const countNotes = () => {
      const { start } = OscillatorNode.prototype;
      window.notes = 0;
      OscillatorNode.prototype.start = function (when) {
        window.notes++;
        start.call(this, when);
      };
    };
    const prepare = (page) => page.addInitScript(countNotes);
    const game = await visit(t, { start: { layout: FIELD }, prepare });
    const notes = () => game.page.evaluate(() => window.notes);
    await game.click(0, 0);
    await eventually(async () => assert.ok((await notes()) > 0));

    await game.page.click('#sound');
    await game.page.reload();
    await game.expectBoard(FIELD_OPENED);
    await game.expectText('#sound', '🔇');
    await game.click(2, 3);
    await game.expectText('#result-title', '💥 Game over');
    assert.equal(await notes(), 0);
  });
}, WITHOUT_ACCOUNTS);
