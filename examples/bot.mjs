#!/usr/bin/env node
// Plays unranked games over HTTP:  examples/bot.mjs [DIFFICULTY [GAMES]]
import { setTimeout as sleep } from 'node:timers/promises';

const server = process.env.MINESWEEPER_URL ?? 'http://127.0.0.1:8080';
const [difficulty = 'easy', games = 1] = process.argv.slice(2);

/** Posts `fields` to a route, and waits for as long as the server asks it to. */
async function post(route, fields) {
  const options = { method: 'POST', body: JSON.stringify(fields) };
  for (;;) {
    const response = await fetch(`${server}/api/game/${route}`, options);
    const reply = await response.json();
    if (response.ok) return reply;
    if (!response.headers.has('Retry-After')) throw new Error(`${reply.code}: ${reply.detail}`);
    await sleep(1000 * Number(response.headers.get('Retry-After')));
  }
}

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

/** Plays one game to its end, and asks the server's solver whenever it is stuck. */
async function play() {
  const { gameId } = await post('start', { difficulty, ranked: false, player: 'Example bot' });
  let state = await post('dig', { gameId, row: 3, col: 3 });
  while (state.status === 'playing') {
    const moves = deduce(state.board);
    if (moves.length === 0) {
      const { best } = await post('analyze', { gameId });
      moves.push({ action: 'dig', row: best.row, col: best.col });
    }
    state = await post('moves', { gameId, moves, version: state.version });
  }
  return state;
}

for (let game = 0; game < games; game++) {
  const { status, progress, watchId } = await play();
  console.log(`${status} at ${progress}%: ${server}/?watch=${watchId}`);
}
