import assert from 'node:assert/strict';
import { it } from 'node:test';
import { makeEntrant, namesIn, visitAs } from './support/arena.js';
import { expectValue } from './support/game-page.js';
import { QUICK_WINS } from './support/players.js';
import { browserSuite, daemon, FIELD, FIELD_OPENED, stopClock, visit } from './support/session.js';

const STREAMS = /\/events\?/;
const POLL_MS = 3000;

const refuseWith = (status, code) => (route) =>
  route.fulfill({ status, json: { status, code, message: 'No.' } });

/** For `prepare`: stops the clock, and has `answer` take the requests for streams. */
const withStreams = (answer) => async (page) => {
  await stopClock(page);
  await page.route(STREAMS, answer);
};

/** Moves the clock on, one pause at a time, until the value is as expected. */
const expectPolled = ({ page }, read, expected) =>
  expectValue(() => page.clock.runFor(POLL_MS).then(read), expected);

browserSuite('without event streams', () => {
  it('a race is read now and then, but only while its stream is down', async (t) => {
    const [ann, bob, cat] = await Promise.all(['Ann', 'Bob', 'Cat'].map((name) => makeEntrant(name)));
    const { challengeId } = await ann.api.post('challenges', { race: true });
    const prepare = withStreams(refuseWith(503, 'server_busy'));
    const game = await visitAs(t, ann, `?challenge=${challengeId}`, { prepare });
    await game.page.evaluate(() => {
      const { fetch } = window;
      window.reads = 0;
      window.fetch = (url, request) => {
        if (url.includes('/challenge?')) window.reads++;
        return fetch(url, request);
      };
    });
    const reads = () => game.page.evaluate(() => window.reads);
    await bob.api.post('challenge/join', { challengeId });
    await game.page.clock.runFor(POLL_MS - 1);
    assert.equal(await reads(), 0);
    await expectPolled(game, () => namesIn(game), [bob.name]);
    assert.equal(await game.page.textContent('#outage'), '');

    await game.page.unroute(STREAMS);
    let isStreaming = false;
    game.page.on('response', (reply) => (isStreaming ||= STREAMS.test(reply.url()) && reply.ok()));
    await expectPolled(game, () => isStreaming, true);
    await cat.api.post('challenge/join', { challengeId });
    await expectValue(async () => (await namesIn(game)).length, 2);
    const readsBefore = await reads();
    await game.page.clock.runFor(3 * POLL_MS);
    assert.equal(await reads(), readsBefore);
  });

  it('the rivals keep up after the stream has broken for good', async (t) => {
    const [ann, bob] = await Promise.all(['Ann', 'Bob'].map((name) => makeEntrant(name)));
    const { challengeId } = await ann.api.post('challenges', { race: true });
    for (const { api } of [ann, bob]) await api.post('challenge/join', { challengeId });
    const race = await ann.api.post('challenge/start', { challengeId });
    const body = `data: ${JSON.stringify({ ...race, title: 'Streamed' })}\n\n`;
    const prepare = withStreams((route) => route.fulfill({ body }));
    const game = await visitAs(t, ann, `?challenge=${challengeId}`, { prepare });
    await game.expectText('.racing #watched', /Streamed/);
    await game.page.route(STREAMS, (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
    await bob.api.post('account', { name: 'Robert' });
    await expectPolled(game, async () => (await namesIn(game, '#rivals')).includes('Robert'), true);
  });

  it('a game is watched to its replay', async (t) => {
    const { gameId, watchId } = await daemon.post('start', { layout: FIELD });
    const prepare = withStreams(refuseWith(403, 'not_allowed'));
    const game = await visit(t, { url: `${daemon.url}?watch=${watchId}`, prepare });
    await daemon.post('dig', { gameId, row: 0, col: 0 });
    await expectPolled(game, () => game.board(), FIELD_OPENED);
    await daemon.post('dig', { gameId, row: 3, col: 0 });
    await expectPolled(game, () => game.page.isVisible('#player'), true);
  });
}, QUICK_WINS);
