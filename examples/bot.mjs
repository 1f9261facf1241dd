#!/usr/bin/env node
// Plays unranked games, or a challenge, on the server that MINESWEEPER_URL names.
import { setTimeout as sleep } from 'node:timers/promises';

const server = (process.env.MINESWEEPER_URL ?? 'http://127.0.0.1:8080').replace(/\/+$/, '');
const USAGE = 'Usage: bot.mjs [DIFFICULTY [GAMES]], or with MINESWEEPER_TOKEN: --challenge ID';
const NOT_OURS = `${server} did not answer as minesweeperd does`;
const PASSING_TROUBLE = [429, 502, 503, 504];
const PATIENCE_MS = 120_000;
const MAX_BATCH = 2000;
const headers = {};
let hasAnswered = false;

/** Sends a request until it gets an answer, waiting for as long as the server or a proxy asks. */
async function request(route, options) {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const isLastTry = Date.now() > deadline;
    let response, text;
    try {
      response = await fetch(`${server}/api/game/${route}`, { ...options, headers });
      text = await response.text();
      hasAnswered = true;
    } catch (error) {
      const reason = error.cause?.code ?? error.message;
      // A server that has never answered is more likely a wrong address than a restart.
      if (isLastTry || !hasAnswered) throw new Error(`No reply from ${server}: ${reason}`);
    }
    const wait = response?.headers.get('Retry-After');
    if (text !== undefined && (isLastTry || !(wait || PASSING_TROUBLE.includes(response.status)))) {
      return readReply(response.status, text);
    }
    await sleep(1000 * (Number(wait) || 1));
  }
}

function readReply(status, text) {
  let reply;
  try {
    reply = JSON.parse(text);
  } catch {
    reply = null;
  }
  if (status === 200 && reply) return reply;
  const { code = `status ${status}`, detail = `${NOT_OURS}: ${text.slice(0, 200)}` } = reply ?? {};
  throw Object.assign(new Error(`${code}: ${detail}`), { code });
}

const post = (route, fields) => request(route, { method: 'POST', body: JSON.stringify(fields) });

const readChallenge = (challengeId) => request(`challenge?${new URLSearchParams({ challengeId })}`);
const without = (cells, others) => cells.filter((cell) => !others.includes(cell));

/** The hidden cells, and the clues: the hidden cells around a number, and how many are mines. */
function readBoard(board) {
  const grid = board.map((line, row) => [...line].map((shows, col) => ({ row, col, shows })));
  const near = (list, index) => list.slice(Math.max(index - 1, 0), index + 2);
  const all = grid.flat();
  const clues = [];
  for (const { row, col, shows } of all.filter((cell) => /[1-8]/.test(cell.shows))) {
    const around = [].concat(...near(grid, row).map((line) => near(line, col)));
    const cells = around.filter((cell) => cell.shows === '#');
    const mines = Number(shows) - around.filter((cell) => cell.shows === 'F').length;
    if (cells.length > 0) clues.push({ cells, mines });
  }
  return { hidden: all.filter((cell) => cell.shows === '#'), clues };
}

/** Whether each cell is a mine, where one number tells. */
function proveSingly(clues) {
  const proved = new Map();
  for (const { cells, mines } of clues) {
    if (mines === 0 || mines === cells.length) cells.forEach((cell) => proved.set(cell, mines > 0));
  }
  return proved;
}

/** If one number's extra mines fill the cells that it alone touches, the other's are safe. */
function proveInPairs(clues) {
  const proved = new Map();
  for (const one of clues) {
    for (const other of clues) {
      const alone = without(one.cells, other.cells);
      if (one.mines - other.mines !== alone.length) continue;
      alone.forEach((cell) => proved.set(cell, true));
      without(other.cells, one.cells).forEach((cell) => proved.set(cell, false));
    }
  }
  return proved;
}

/** The moves that the clues prove, each finding being used for the next. */
function deduce(clues) {
  const moves = [];
  let proved = proveSingly(clues);
  if (proved.size === 0) proved = proveInPairs(clues);
  while (proved.size > 0) {
    for (const [{ row, col }, isMine] of proved) {
      moves.push(isMine ? { action: 'flag', mark: 'flag', row, col } : { action: 'dig', row, col });
    }
    clues = clues.map(({ cells, mines }) => ({
      cells: cells.filter((cell) => !proved.has(cell)),
      mines: mines - cells.filter((cell) => proved.get(cell)).length,
    }));
    proved = proveSingly(clues);
  }
  return moves.slice(0, MAX_BATCH);
}

/** The cell that looks safest, judged roughly: by the worst number beside it. */
function guess(hidden, clues, minesLeft) {
  const risks = new Map();
  for (const { cells, mines } of clues) {
    for (const cell of cells) risks.set(cell, Math.max(risks.get(cell) ?? 0, mines / cells.length));
  }
  const risk = (cell) => risks.get(cell) ?? minesLeft / hidden.length;
  return hidden.reduce((best, cell) => (risk(cell) < risk(best) ? cell : best));
}

/** The server's choice, unless this is a challenge or the server has its solver turned off. */
async function askSolver({ challengeId, board, mines }) {
  if (challengeId) return null;
  try {
    return (await post('analyze', { board, mines })).best;
  } catch (error) {
    if (error.code !== 'not_allowed') throw error;
    return null;
  }
}

/** The next moves. */
async function choose(state) {
  if (state.status === 'ready') return [{ action: 'dig', row: 3, col: 3 }];
  const { hidden, clues } = readBoard(state.board);
  const moves = deduce(clues);
  if (moves.length > 0) return moves;
  const { row, col } = (await askSolver(state)) ?? guess(hidden, clues, state.minesLeft);
  return [{ action: 'dig', row, col }];
}

/** Plays a game to its end. */
async function play(state) {
  const { gameId } = state;
  if (!gameId) throw new Error(NOT_OURS);
  while (state.status === 'ready' || state.status === 'playing') {
    try {
      state = await post('moves', { gameId, moves: await choose(state), version: state.version });
    } catch (error) {
      // The moves were sent twice because a reply was lost, or the challenge has closed.
      if (error.code !== 'version_conflict' && error.code !== 'game_over') throw error;
      state = await request(`state?gameId=${gameId}`);
    }
  }
  return state;
}

function report({ boardNumber, status, progress, sealed, watchId }) {
  const link = sealed ? 'sealed until the close' : `${server}/?watch=${watchId}`;
  console.log(`${boardNumber ? `board ${boardNumber} ` : ''}${status} at ${progress}%: ${link}`);
}

/** Counts down by the server's clock, which this machine's may not match. */
async function awaitStart(race) {
  console.log('Waiting for the race to start.');
  while (race.status === 'waiting' && !race.opensAt) {
    await sleep(1000);
    race = await readChallenge(race.challengeId);
  }
  if (race.status === 'waiting') await sleep(Date.parse(race.opensAt) - Date.parse(race.now));
}

/** Plays the boards that this account has left, so a bot that was stopped can be run again. */
async function enter(challengeId) {
  let challenge = await readChallenge(challengeId);
  if (!challenge.boards) throw new Error(NOT_OURS);
  if (challenge.race && !challenge.you) challenge = await post('challenge/join', { challengeId });
  if (challenge.status === 'waiting') await awaitStart(challenge);
  const played = challenge.you?.played ?? 0;
  for (let boardNumber = played + 1; boardNumber <= challenge.boards; boardNumber++) {
    try {
      // With its number, a request that is sent twice spends one board.
      report(await play(await post('start', { challengeId, boardNumber })));
    } catch (error) {
      if (error.code !== 'unknown_game') throw error;
      console.log(`board ${boardNumber} lost: it expired, or was begun under another token`);
    }
  }
  const { you, total } = await readChallenge(challengeId);
  if (you) console.log(`won ${you.won} of ${you.played}: place ${you.rank} of ${total}`);
}

async function practise(difficulty = 'easy', games = '1') {
  if (difficulty.startsWith('-') || !/^\d+$/.test(games)) throw new Error(USAGE);
  for (let game = 0; game < games; game++) {
    report(await play(await post('start', { difficulty, ranked: false, player: 'Example bot' })));
  }
}

try {
  const words = process.argv.slice(2);
  if (words.length > 2) throw new Error(USAGE);
  if (words[0] === '--challenge' && words.length === 2) {
    const token = process.env.MINESWEEPER_TOKEN?.trim() ?? '';
    if (!/^msa_\w+$/.test(token)) {
      throw new Error("Set MINESWEEPER_TOKEN to an account's token, which begins with msa_.");
    }
    headers.Authorization = `Bearer ${token}`;
    await enter(words[1]);
  } else {
    await practise(...words);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
