import assert from 'node:assert/strict';
import { it } from 'node:test';
import { scratchFolder, startDaemon } from './support/daemon.js';
import { openFirefox } from './support/firefox.js';
import { expectValue } from './support/game-page.js';
import { mouseOf, trace } from './support/hands.js';
import { startNginx } from './support/nginx.js';
import { browserSuite, daemon, FIELD, visitInPlay } from './support/session.js';

/** Wins FIELD after a dig at (0, 0), with every way of chording. */
const WIN = trace(
  'rc 3,0 lc 2,0 lr 2,0 rr 2,0 rc 2,3 rr 2,3 mc 2,2 mr 2,2 rc 0,3 rr 0,3 ' +
    'lc 1,3 rc 1,3 rr 1,3 lr 1,3 lc 0,3 lr 3,4',
);

browserSuite('other browsers, and a real proxy', () => {
  it('a game is won by mouse in Firefox', async (t) => {
    const { gameId } = await daemon.post('start', { layout: FIELD });
    const firefox = await openFirefox(t);
    await firefox.goto(daemon.url);
    const textOf = (id) => () => firefox.evaluate(`document.getElementById('${id}').textContent`);
    await expectValue(() => firefox.evaluate('sessionStorage.mine_game'), /"gameId":"/);
    await firefox.evaluate(`sessionStorage.setItem('mine_game', '${JSON.stringify({ gameId })}')`);
    await firefox.goto(daemon.url);
    await expectValue(textOf('mines-left'), '3');

    const board = await firefox.evaluate('window.board.getBoundingClientRect()');
    const scale = (pixels) => (pixels * board.width) / FIELD[0].length / 16;
    await firefox.mouse(
      [...trace('lc 0,3 lr 0,0'), ...WIN].flatMap(([, [button, way], x, y]) => [
        { type: 'pointerMove', x: (board.x + scale(x)) | 0, y: (board.y + scale(y)) | 0 },
        { type: way === 'c' ? 'pointerDown' : 'pointerUp', button: 'lmr'.indexOf(button) },
      ]),
    );
    await expectValue(textOf('result-title'), '🎉 Congratulations!');
    const { status, version } = await daemon.get('state', { gameId });
    assert.deepEqual({ status, version }, { status: 'won', version: 8 });
  });

  it('a game is won without what Safari 15 and Firefox 102 lack', async (t) => {
    const removeNewerFeatures = () => {
      delete AbortSignal.timeout;
      delete AbortSignal.any;
      delete Element.prototype.ariaLabel;
      delete Element.prototype.checkVisibility;
      delete HTMLElement.prototype.inert;
      delete Navigator.prototype.userActivation;
      delete ReadableStream.prototype[Symbol.asyncIterator];
      for (const name of ['toSorted', 'toReversed', 'with']) delete Array.prototype[name];
    };
    const prepare = (page) => page.addInitScript(removeNewerFeatures);
    const game = await visitInPlay(t, { prepare });
    await game.expectText('#announcer', /^Row 1, column 1: empty/);
    const mouse = await mouseOf(game);
    for (const event of WIN) await mouse(event);
    await game.expectText('#result-title', '🎉 Congratulations!');
  });

  it('a game is won through the shipped nginx, with a restart in the middle', async (t) => {
    const options = ['--db', `${scratchFolder()}/games.db`, '--web-fonts', 'off'];
    let server = await startDaemon(...options);
    t.after(() => server.stop());
    const { host, port } = new URL(server.url);
    const game = await visitInPlay(t, { server, url: await startNginx(t, host) });
    const { gameId } = await game.serverState();
    const mouse = await mouseOf(game);

    await server.stop();
    for (const event of WIN) await mouse(event);
    await game.expectText('#outage', /\S/);
    server = await startDaemon(...options, '--port', port);
    await game.expectText('#result-title', '🎉 Congratulations!');
    const { status, version } = await server.get('state', { gameId });
    assert.deepEqual({ status, version }, { status: 'won', version: 8 });
  });
});
