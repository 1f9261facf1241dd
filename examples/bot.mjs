#!/usr/bin/env node
// Plays unranked games over HTTP:  examples/bot.mjs [DIFFICULTY [GAMES]]
import { setTimeout as sleep } from 'node:timers/promises';

const server = (process.env.MINESWEEPER_URL ?? 'http://127.0.0.1:8080').replace(/\/+$/, '');
const [difficulty = 'easy', games = '1'] = process.argv.slice(2);
const PASSING_TROUBLE = [429, 502, 503, 504];
const PATIENCE_MS = 120_000;
let hasAnswered = false;

/** Sends a request until it gets an answer, waiting for as long as the server or a proxy asks. */
async function request(route, options) {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const isLastTry = Date.now() > deadline;
    let response, text;
    try {
      response = await fetch(`${server}/api/game/${route}`, options);
      text = await response.text();
      hasAnswered = true;
    } catch (error) {
      // A server that has never answered is more likely a wrong address than a restart.
      if (isLastTry || !hasAnswered) throw new Error(`No reply from ${server}: ${error.message}`);
    }
    if (text !== undefined && (isLastTry || !PASSING_TROUBLE.includes(response.status))) {
      if (response.ok) return JSON.parse(text);
      const isOurs = response.headers.get('Content-Type') === 'application/problem+json';
      const { code, detail } = isOurs ? JSON.parse(text) : { code: response.status, detail: text };
      throw Object.assign(new Error(`${code}: ${detail}`), { code });
    }
    await sleep(1000 * (Number(response?.headers.get('Retry-After')) || 1));
  }
}

const post = (route, fields) => request(route, { method: 'POST', body: JSON.stringify(fields) });

/** The moves that follow from one number each. */
function deduce(board) {
  const cells = board.map((line, row) => [...line].map((shows, col) => ({ row, col, shows })));
  const near = (list, index) => list.slice(Math.max(index - 1, 0), index + 2);
  const moves = new Map();
  for (const { row, col, shows } of cells.flat().filter((cell) => /[1-8]/.test(cell.shows))) {
    const around = near(cells, row).flatMap((line) => near(line, col));
    const hidden = around.filter((cell) => cell.shows === '#');
    const missing = Number(shows) - around.filter((cell) => cell.shows === 'F').length;
    for (const cell of hidden) {
      if (missing === 0) moves.set(cell, { action: 'dig' });
      if (missing === hidden.length) moves.set(cell, { action: 'flag', mark: 'flag' });
    }
  }
  return [...moves].map(([{ row, col }, move]) => ({ ...move, row, col }));
}

/** The next moves. When it is stuck, it asks the server's solver. */
async function choose({ status, board, mines }) {
  if (status === 'ready') return [{ action: 'dig', row: 3, col: 3 }];
  const moves = deduce(board);
  if (moves.length > 0) return moves;
  const { best } = await post('analyze', { board, mines });
  return [{ action: 'dig', row: best.row, col: best.col }];
}

/** Plays a game to its end. */
async function play(state) {
  const { gameId } = state;
  while (state.status === 'ready' || state.status === 'playing') {
    try {
      state = await post('moves', { gameId, moves: await choose(state), version: state.version });
    } catch (error) {
      // The moves were sent twice because a reply was lost, and were made the first time.
      if (error.code !== 'version_conflict') throw error;
      state = await request(`state?gameId=${gameId}`);
    }
  }
  return state;
}

try {
  if (!/^\d+$/.test(games)) throw new Error('Usage: bot.mjs [DIFFICULTY [GAMES]]');
  for (let game = 0; game < games; game++) {
    const start = await post('start', { difficulty, ranked: false, player: 'Example bot' });
    const { status, progress, watchId } = await play(start);
    console.log(`${status} at ${progress}%: ${server}/?watch=${watchId}`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
