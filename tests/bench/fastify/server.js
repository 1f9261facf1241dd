// The benchmark's routes as one would write them for speed in Fastify: compiled schemas in both
// directions, no logging, and no promises on the hot path.   node server.js PORT DATABASE
import Fastify from 'fastify';

import { COLS, Game, ROWS } from './game.js';
import { Store } from './store.js';

/** @typedef {import('fastify').FastifyReply} Reply */

const [port, database] = process.argv.slice(2);
const store = new Store(database);
/** @type {Map<string, Game>} */
const games = new Map();
const app = Fastify();

const string = { type: 'string' };
const integer = { type: 'integer' };
const boolean = { type: 'boolean' };
const cell = {
  row: { ...integer, minimum: 0, maximum: ROWS - 1 },
  col: { ...integer, minimum: 0, maximum: COLS - 1 },
};
const ACTIONS = /** @type {const} */ (['dig', 'flag', 'chord']);

/** @param {Record<string, object>} properties */
function object(properties) {
  return { type: 'object', properties, required: Object.keys(properties) };
}

const response = {
  200: object({
    gameId: string,
    watchId: string,
    game: string,
    player: { ...string, nullable: true },
    difficulty: string,
    rows: integer,
    cols: integer,
    mines: integer,
    noGuess: boolean,
    ranked: boolean,
    status: string,
    version: integer,
    lastMove: { ...object({ action: string, row: integer, col: integer }), nullable: true },
    minesLeft: integer,
    opened: integer,
    progress: integer,
    score: integer,
    hintsLeft: integer,
    elapsedMs: integer,
    board: { type: 'array', items: string },
  }),
};

/** @type {(reply: Reply, game: Game) => void} */
function sendState(reply, game) {
  reply.header('cache-control', 'no-store').header('access-control-allow-origin', '*');
  reply.send(game.state());
}

/** @type {(reply: Reply, gameId: string) => Game | undefined} refuses an unknown id */
function find(reply, gameId) {
  const game = games.get(gameId);
  if (!game) reply.code(400).send({ code: 'unknown_game' });
  return game;
}

/** @type {(reply: Reply, gameId: string, moves: import('./game.js').Move[]) => void} */
function play(reply, gameId, moves) {
  const game = find(reply, gameId);
  if (!game) return;
  if (game.hasEnded) {
    reply.code(409).send({ code: 'game_over' });
    return;
  }
  let entry = '';
  for (const move of moves) {
    if (game.hasEnded) break;
    const previousMs = game.movedMs;
    game.play(move);
    entry += `${move.action[0]}${move.row * COLS + move.col},${game.movedMs - previousMs};`;
  }
  store.add(game.watchId, entry, () => sendState(reply, game));
}

/** @type {(route: string, fields: Record<string, object>, handle: (body: any, reply: Reply) => void) => void} */
function post(route, fields, handle) {
  app.post(`/api/game/${route}`, { schema: { body: object(fields), response } },
    (request, reply) => handle(request.body, reply));
}

post('start', { difficulty: { const: 'expert' }, seed: string }, ({ seed }, reply) => {
  const game = new Game(seed);
  games.set(game.gameId, game);
  store.add(game.watchId, `s${seed};`, () => sendState(reply, game));
});

for (const action of ACTIONS) {
  post(action, { gameId: string, ...cell },
    ({ gameId, row, col }, reply) => play(reply, gameId, [{ action, row, col }]));
}

const batch = { type: 'array', items: object({ action: { enum: ACTIONS }, ...cell }) };
post('moves', { gameId: string, moves: batch },
  ({ gameId, moves }, reply) => play(reply, gameId, moves));

app.get('/api/game/state', { schema: { querystring: object({ gameId: string }), response } },
  (request, reply) => {
    const game = find(reply, /** @type {{gameId: string}} */ (request.query).gameId);
    if (game) sendState(reply, game);
  });

await app.listen({ host: '127.0.0.1', port: Number(port) });
