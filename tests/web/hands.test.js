import assert from 'node:assert/strict';
import { it } from 'node:test';
import { allConfirmed, mouseOf, playHand, trace } from './support/hands.js';
import { browserSuite, daemon, FIELD, visit, visitInPlay } from './support/session.js';

/** Each wins FIELD. */
const HANDS = {
  'flags, with both buttons for a chord':
    'lc 1,1 lr 0,0 rc 0,3 rr 0,3 lc 0,2 rc 0,2 lr 0,2 rr 0,2 rc 2,3 rr 2,3 ' +
    'rc 1,3 lc 1,3 rr 1,3 lr 2,3 mc 2,2 mr 2,2 lc 3,4 lr 3,4',
  'a flag and a chord in one stroke, with a flag taken back':
    'lc 0,0 lr 0,0 rc 3,1 rr 3,1 rc 3,1 rr 3,1 rc 3,0 lc 2,0 lr 2,0 rr 2,0 ' +
    'rc 2,3 lc 2,2 lr 2,2 rr 2,2 rc 0,3 lc 1,3 lr 1,3 rr 1,3 lc 2,4 rc 2,4 lr 2,4 rr 2,4',
  'no flags, with each press begun on a mine':
    'lc 0,3 lr 0,0 lc 3,0 lr 3,1 lc 2,3 lr 3,2 lc 2,3 lr 3,3 lc 2,3 lr 3,4 ' +
    'lc 2,3 lr 2,4 lc 0,3 lr 1,4 lc 0,3 lr 1,3 lc 0,3 lr 0,4',
};

/** Resigns, and returns the moves after the first as text. */
async function movesMade(game) {
  await allConfirmed(game);
  const { gameId } = await game.serverState();
  await daemon.post('resign', { gameId });
  const { moves } = await daemon.get('replay', { gameId });
  return moves.slice(1, -1).map(({ action, row, col }) => `${action} ${row},${col}`);
}

browserSuite("a desktop player's hands", () => {
  for (const [name, text] of Object.entries(HANDS)) {
    it(`win with ${name}, waiting for replies or not`, async (t) => {
      const hand = { layout: FIELD, events: trace(text) };
      for (const roundTripMs of [0, 100]) {
        assert.equal((await playHand(t, hand, roundTripMs)).status, 'won');
      }
    });
  }

  it('each button acts where and when it does on the desktop', async (t) => {
    const game = await visitInPlay(t);
    const mouse = await mouseOf(game);
    const strokes = [
      ['lc 0,3 lr 3,4', 'dig 3,4'],
      ['lc 0,3 lr 0,2', 'chord 0,2'],
      ['rc 3,0 rr 3,1', 'flag 3,0'],
      ['lc 3,2 rc 3,2 rr 1,2 lr 3,2', 'chord 1,2'],
      ['lc 3,2 rc 3,2 lr 2,2 rr 3,2', 'chord 2,2'],
      ['lc 3,2 rc 3,2 lr 3,2 rr 3,2'],
      ['mc 3,2 mr 1,1', 'chord 1,1'],
      ['lc 0,3 lr 0,6 mc 0,2 mr 0,-2 lc 0,2 rc 0,2 rr 0,6 lr 0,3'],
      ['lc 0,6 lr 0,3'],
      ['rc 0,3 lc 0,2 lr 0,2 lc 0,1 lr 0,1 rr 0,1', 'flag 0,3', 'chord 0,2', 'chord 0,1'],
    ];
    for (const event of trace(strokes.map(([text]) => text).join(' '))) {
      await mouse(event);
      await allConfirmed(game);
    }
    assert.deepEqual(await movesMade(game), strokes.flatMap(([, ...moves]) => moves));
  });

  it('pressed cells follow the pointer, one or nine', async (t) => {
    const game = await visitInPlay(t);
    const mouse = await mouseOf(game);
    const steps = [
      ['lc 0,4', '0,4'],
      ['mv 3,2', '3,2'],
      ['mv 3,7', ''],
      ['mv 1,4', '1,4'],
      ['rc 1,4', '0,3 0,4 1,3 1,4 2,3 2,4'],
      ['mv 2,0', '3,0 3,1'],
      ['rr 2,0', ''],
      ['lr 2,0 rc 3,0 rr 3,0 mc 2,0', '3,1'],
      ['mr 0,0', ''],
    ];
    for (const [text, pressed] of steps) {
      for (const event of trace(text)) await mouse(event);
      await allConfirmed(game);
      assert.equal((await game.cellsWith('pressed')).join(' '), pressed, text);
    }
  });

  it('a chord on a cell whose dig is still on its way is kept', async (t) => {
    const game = await visitInPlay(t);
    const mouse = await mouseOf(game);
    const { release } = await game.hold(/dig$/);
    const strokes = 'lc 3,4 lr 3,4 rc 2,3 lc 3,4 lr 3,4 rr 3,4 lc 1,4 lr 1,4 lc 1,4 lr 1,4';
    for (const event of trace(strokes)) await mouse(event);
    release();
    await game.expectBoard(['001##', '002#2', '111F1', '###11']);
    const moves = ['dig 3,4', 'flag 2,3', 'chord 3,4', 'dig 1,4', 'chord 1,4'];
    assert.deepEqual(await movesMade(game), moves);
  });

  it('question marks are on by default, and turning them off is remembered', async (t) => {
    const game = await visit(t, { start: { layout: ['*..'] } });
    await game.page.click('#open-settings');
    assert.ok(await game.page.isChecked('#question-marks'));
    await game.page.uncheck('#question-marks');
    assert.deepEqual((await game.stored('mine_settings')).questionMarks, false);
    await game.page.reload();
    await game.settle();
    for (const board of ['F##', '###', 'F##']) {
      await game.click(0, 0, 'right');
      await game.expectBoard([board]);
    }
  });
});
