/** Games that people won in desktop programs, from hands.json in the folder of reference cases. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { playHand } from './support/hands.js';
import { browserSuite } from './support/session.js';

const hands = JSON.parse(readFileSync(`${process.env.MINESWEEPER_TEST_CASES}/hands.json`, 'utf8'));
assert.ok(hands.length > 0);

const WAYS = { 'at its recorded pace over a 100 ms round trip': 100, 'one event at a time': 0 };

browserSuite('recorded hands', () => {
  // Side by side and the longest first, they take hardly longer than that one.
  describe('every game', { concurrency: 6 }, () => {
    const longestFirst = [...hands.entries()].sort(([, a], [, b]) => b.timeMs - a.timeMs);
    for (const [way, roundTripMs] of Object.entries(WAYS)) {
      for (const [index, hand] of longestFirst) {
        it(`game ${index + 1} is won ${way}`, async (t) => {
          assert.equal((await playHand(t, hand, roundTripMs)).status, 'won');
        });
      }
    }
  });
});
