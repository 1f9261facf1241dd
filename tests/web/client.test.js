import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { after, before, describe, it } from 'node:test';
import { Client, Game, Refusal, Unreachable } from '../../src/client/index.js';
import { serve, startDaemon } from './support/daemon.js';

const ADMIN_TOKEN = 'a-secret-of-some-length';
const layout = ['...*.', '.....', '...*.', '*....'];
const dig = (row, col) => ({ action: 'dig', row, col });
const flag = (row, col) => ({ action: 'flag', row, col });

let daemon;
let client;

/**
 * A client whose requests pass through a proxy. `meddle` gets each one's number, from 0, and may
 * return a status to refuse it with, or 'lose' to have it applied and its reply lost.
 */
async function clientBehind(t, meddle, options) {
  const requests = [];
  const url = await serve(t, async (request, response) => {
    const body = await buffer(request);
    const fate = await meddle(requests.push(request.url.split(/[/?]/)[3]) - 1);
    if (typeof fate === 'number') {
      const problem = { status: fate, code: 'server_busy' };
      return response.writeHead(fate).end(fate === 502 ? '<h1>' : JSON.stringify(problem));
    }
    const { method } = request;
    const reply = await fetch(daemon.url + request.url.slice(1), {
      method,
      body: method === 'POST' ? body : undefined,
    });
    if (fate === 'lose') response.destroy();
    else response.writeHead(reply.status).end(await reply.text());
  });
  return { proxied: new Client(url, options), requests };
}

describe('the JavaScript client', () => {
  before(async () => {
    daemon = await startDaemon('--admin-token', ADMIN_TOKEN, '--default-game', 'number');
    client = new Client(daemon.url);
  });
  after(() => daemon.stop());

  it('calls any route, with its token and language', async () => {
    const { watchId } = await client.start({ layout });
    const refused = (error) => error instanceof Refusal && error.code === 'unauthorized';
    await assert.rejects(client.delete('records', { watchId }), refused);
    const admin = new Client(daemon.url, { token: ADMIN_TOKEN, language: 'ko' });
    assert.equal(await admin.delete('records', { watchId, player: undefined }), undefined);
    await assert.rejects(admin.delete('records', { watchId }, { token: 'wrong' }), refused);
    assert.match((await admin.start()).message, /[가-힣]/);
  });

  it('imports text and bytes, and downloads a file', async () => {
    const game = new Game(client, await client.import('*..\n...\n', { player: 'Ada' }));
    const { watchId, player } = await game.play(dig(1, 1), { action: 'resign' });
    const file = await client.download('replay', { watchId, format: 'mbf' });
    assert.deepEqual([player, (await client.import(file)).cols], ['Ada', 3]);
  });

  it('sends what is played during a request together in the next', async (t) => {
    const { proxied, requests } = await clientBehind(t, (number) => {
      if (number === 0) game.play(flag(3, 0), flag(2, 3), { action: 'hint' }, flag(0, 3));
    });
    const game = new Game(proxied, await client.start({ layout }));
    assert.equal((await game.play(dig(0, 0))).version, 5);
    assert.deepEqual(requests, ['dig', 'moves', 'hint', 'flag']);
  });

  it('applies each move once, whichever request fails and however', async (t) => {
    const moves = [dig(0, 0), flag(3, 0), { action: 'hint' }, flag(3, 0), dig(0, 3)];
    const fates = ['lose', 429, 500, 502, 503].flatMap((fate) => [0, 1, 2].map((at) => [fate, at]));
    const playThrough = async ([fate, at]) => {
      const { proxied } = await clientBehind(t, (number) => number === at && fate);
      const applied = [];
      const onChange = (_, batch) => applied.push(...batch);
      const game = new Game(proxied, await client.start({ layout }), { onChange });
      const { version, board } = await game.play(...moves);
      assert.deepEqual([version, board[0][3], applied], [5, 'X', moves], `${fate} at ${at}`);
    };
    await Promise.all(fates.map(playThrough));
  });

  it('spends one hint though its request was repeated without its knowing', async () => {
    const game = new Game(client, await client.start({ layout }));
    const { gameId, version } = await game.play(dig(0, 0));
    await client.post('hint', { gameId, version });
    assert.equal((await game.play({ action: 'hint' })).hintsLeft, 2);
  });

  it('drops moves that may have been applied, if it cannot tell', async (t) => {
    const state = await client.start({ layout });
    const { proxied } = await clientBehind(t, async (number) => {
      if (number === 1) await client.post('flag', { gameId: state.gameId, row: 3, col: 0 });
      return number === 0 && 'lose';
    });
    const game = new Game(proxied, state, { patienceMs: 0 });
    await assert.rejects(game.play(flag(0, 3)), Unreachable);
    await assert.rejects(game.play(flag(0, 4)), { code: 'version_conflict' });
    assert.deepEqual([game.state.version, game.state.board[0], game.pending], [3, '###FF', []]);
  });

  it('knows a move whose cell was given as text, after a lost reply', async (t) => {
    const { proxied } = await clientBehind(t, (number) => number === 0 && 'lose');
    const game = new Game(proxied, await client.start({ layout }));
    assert.equal((await game.play(flag('0', '3'))).version, 1);
  });

  it("takes a gateway's own JSON for no answer, and tells its status", async (t) => {
    const url = await serve(t, (_, response) => response.writeHead(504).end('{"code":504}'));
    const game = new Game(new Client(url, { patienceMs: 0 }), await client.start({ layout }));
    await assert.rejects(game.play(dig(0, 0)), { message: 'No answer came, only a 504.' });
    assert.equal(game.pending.length, 1);
  });

  it('refuses a format that it could not read', async () => {
    await assert.rejects(client.start({ format: 'text' }), TypeError);
  });

  it('drops a refused move, and sends the rest', async () => {
    const game = new Game(client, await client.start({ layout }));
    await assert.rejects(game.play({ action: 'hint' }, dig(0, 0)), { code: 'not_started' });
    assert.deepEqual([game.state.opened, game.pending], [9, []]);
  });

  it('keeps its moves when its patience runs out, and reports the wait', async (t) => {
    let isDown = true;
    const { proxied } = await clientBehind(t, () => isDown && 502, { patienceMs: 0 });
    const game = new Game(proxied, await client.start({ layout }));
    await assert.rejects(game.play(dig(0, 0)), Unreachable);
    isDown = false;
    assert.equal((await game.play()).opened, 9);

    const waits = [];
    const onWait = (wait) => waits.push(wait);
    const second = await clientBehind(t, (number) => !number && 503, { onWait });
    await second.proxied.get('difficulties');
    assert.deepEqual(waits.slice(-2).map((wait) => wait?.reason), ['refused', undefined]);
  });

  it('reads a slow reply for as long as data arrives, and gives up a silent one', async (t) => {
    t.mock.timers.enable();
    const text = '[1,2,3,4]';
    let gapMs = 5000;
    t.mock.method(globalThis, 'fetch', async (_, { signal }) => {
      const bytes = [...Buffer.from(text)];
      const pull = (body) => {
        t.mock.timers.tick(gapMs);
        signal.throwIfAborted();
        if (bytes.length) body.enqueue(Uint8Array.of(bytes.shift()));
        else body.close();
      };
      return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
    });
    const hasty = new Client(daemon.url, { patienceMs: 0 });
    assert.equal(await (await hasty.download('replay')).text(), text);
    assert.deepEqual(await hasty.get('replay'), JSON.parse(text));
    gapMs = 15000;
    await assert.rejects(hasty.download('replay'), Unreachable);
  });

  it('does not repeat a move that names no version', async (t) => {
    const { proxied, requests } = await clientBehind(t, () => 'lose');
    const { gameId } = await client.start({ layout });
    await assert.rejects(proxied.post('flag', { gameId, row: 0, col: 0 }), Unreachable);
    assert.deepEqual(requests, ['flag']);
  });

  it('keeps a huge board whole from its changes', async () => {
    const game = new Game(client, await client.start({ rows: 60, cols: 60, mines: 900 }));
    await game.play(dig(30, 30));
    await game.play({ action: 'hint' });
    assert.deepEqual(game.state.board, (await client.resume(game.state.gameId)).board);
  });

  it('follows events to the end of a game, or until it is told to stop', async () => {
    const game = new Game(client, await client.start({ layout }));
    const { watchId } = game.state;
    const stop = new AbortController();
    const stopped = client.events('events', { watchId }, stop);
    await stopped.next();
    const waiting = stopped.next();
    stop.abort();
    await assert.rejects(waiting, { name: 'AbortError' });

    const moves = [dig(0, 0), dig(0, 3)];
    const statuses = [];
    for await (const { status } of client.events('events', { watchId })) {
      statuses.push(status);
      if (moves.length) await game.play(moves.shift());
    }
    assert.deepEqual(statuses, ['ready', 'playing', 'lost']);
    const unknown = client.events('events', { watchId: 'x' });
    await assert.rejects(unknown.next(), { code: 'unknown_game' });
  });

  it('takes up a broken stream, and drops the event that was cut', async (t) => {
    const lastIds = [];
    const url = await serve(t, ({ headers }, response) => {
      if (lastIds.push(headers['last-event-id']) > 1) return response.writeHead(204).end();
      response.end(':\n\nevent: state\nid: 4\ndata: {"name":"지뢰\u2028"}\n\nid: 5\ndata: {"na');
    });
    const events = [];
    for await (const event of new Client(url).events('events', {})) events.push(event);
    assert.deepEqual([events, lastIds], [[{ name: '지뢰\u2028' }], [undefined, '4']]);
  });
});
