import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeEntrant, visitAs } from './support/arena.js';
import { QUICK_WINS } from './support/players.js';
import { browserSuite } from './support/session.js';

browserSuite('unlucky timing', () => {
  it('the time left runs on while the standings cannot be read', async (t) => {
    const game = await visitAs(t, await makeEntrant('Ann'), '?daily');
    await game.page.waitForSelector('#time-left');
    await (await game.hold(/challenge\?/)).arrived;
    const shown = await game.page.innerText('#time-left');
    await sleep(3000);
    assert.notEqual(await game.page.innerText('#time-left'), shown);
  });
}, QUICK_WINS);
