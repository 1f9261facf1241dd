/** Players of challenges: in a browser, or through the API alone. */
import assert from 'node:assert/strict';
import { expectValue } from './game-page.js';
import { makePlayer } from './players.js';
import { daemon, visit } from './session.js';

let accountsMade = 0;

/** A new account. A number keeps its name unique. */
export const makeEntrant = (stem, server) => makePlayer(`${stem}${++accountsMade}`, server);

/** Opens the page at `query`, signed in as an entrant. */
export const visitAs = (t, { storage }, query, options) =>
  visit(t, { url: daemon.url + query, storage, ...options });

/** Wins a board through the API, by the solver's advice. */
export async function winAttempt({ api }, challengeId, boardNumber = 1) {
  let state = await api.post('start', { challengeId, boardNumber });
  while (state.status === 'playing') {
    const { safe } = await api.post('analyze', { board: state.board, mines: state.mines });
    const moves = safe.slice(0, 100).map((cell) => ({ action: 'dig', ...cell }));
    state = await api.post('moves', { gameId: state.gameId, moves });
  }
  assert.equal(state.status, 'won');
}

/** Waits until the page shows the attempt, and returns its state. */
export async function expectAttempt(game, { api }, challengeId, boardNumber = 1) {
  await game.page.waitForSelector('.entered .cell.open');
  const state = await api.post('start', { challengeId, boardNumber });
  await game.expectBoard(state.board);
  return state;
}

/** Clicks the cell of the attempt that is likeliest to be a mine, until one is. */
export async function hitMine(game, { api }, { gameId, mines }) {
  for (let state = await api.resume(gameId); state.status === 'playing'; ) {
    const chances = (await api.post('analyze', { board: state.board, mines })).probabilities.flat();
    const at = chances.indexOf(Math.max(...chances));
    await game.click(Math.floor(at / state.cols), at % state.cols);
    await expectValue(async () => (await api.resume(gameId)).version, state.version + 1);
    state = await api.resume(gameId);
  }
}

/** The names in a list of standings, in order. */
export const namesIn = (game, selector = '#arena') =>
  game.page.locator(`${selector} .lanes bdi`).allTextContents();

/** Waits for the result, and goes on from it. */
export async function leaveResult(game) {
  await game.page.waitForSelector('#result-dialog[open]');
  await game.pause();
  await game.page.click('#restart');
}
