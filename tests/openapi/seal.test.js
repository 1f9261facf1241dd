// Two servers hold the same accounts and attempts, which their players see alike, on different
// hidden mines. Every operation of openapi.yaml must then answer alike on both, in every format
// and view. An operation that is added later is walked with no change here.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDaemon } from '../web/support/daemon.js';
import { databases } from './databases.js';
import { operations } from './description.js';

const SIDE = 16;
const ADMIN = 'a-token-for-the-tests';

const cells = Array.from({ length: SIDE * SIDE }, (_, index) => ({
  row: Math.floor(index / SIDE),
  col: index % SIDE,
}));
/** Each has 40 mines. Column 2 is a wall, with a gap at row 8, so (0, 0) opens the same on both. */
const isWall = ({ row, col }) => col === 2 && row !== 8;
const MINES = [
  (cell) => isWall(cell) || cell.col === 10 || (cell.col === 14 && cell.row < 9),
  (cell) => isWall(cell) || cell.col === 12 || (cell.col === 7 && cell.row > 6),
];

const move = (action, row, col, mark) => ({ action, row, col, mark });
/** Marks that are right on one server and wrong on the other. */
const MARKS = [10, 12].flatMap((col) => [move('flag', 0, col), move('flag', 1, col, 'question')]);
/** What follows the marks. A resignation is its own route. */
const ENDINGS = {
  playing: () => [],
  'lost by a dig': () => [move('dig', 0, 2)],
  'lost by a chord': () => [move('flag', 7, 2), move('flag', 8, 2), move('chord', 8, 1)],
  resigned: () => [],
  won: (isMine) => [
    ...MARKS.map(({ row, col }) => move('flag', row, col, 'none')),
    ...cells.filter((cell) => !isMine(cell)).map(({ row, col }) => move('dig', row, col)),
  ],
};

/** For the fields that an operation needs, besides ids. The dig is a mine on both. */
const SAMPLES = {
  row: 15, col: 2, moves: [move('dig', 15, 2)], player: 'Eve', guess: 1, name: 'Eve', standing: 'ok',
};
/** No attempt can be sent to these in a way that they accept. */
const NEVER_UNDERSTOOD = ['POST /api/game/player', 'POST /api/game/import'];
/** It has timings, and nothing of any one game. */
const UNCOMPARED = ['GET /metrics'];

const attempts = [];
let twins, host, race;

const start = (db) => startDaemon('--db', db, '--admin-token', ADMIN, '--max-record-speed', '1e9');

/** The whole of a reply; of a stream, its first event. */
async function send(daemon, route, fields = {}, token = undefined) {
  const [method, path] = route.split(' ');
  const { moves, ...inQuery } = fields;
  const response = await fetch(`${daemon.url}${path.slice(1)}?${new URLSearchParams(inQuery)}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: moves && JSON.stringify({ moves }),
  });
  const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
  let body = '';
  for await (const chunk of response.body ?? []) {
    body += Buffer.from(chunk).toString('latin1');
    if (isStream && /^data: .*\n\n/m.test(body)) break;
  }
  return { status: response.status, headers: Object.fromEntries(response.headers), body };
}

async function call(daemon, route, fields, token) {
  const { status, body } = await send(daemon, route.replace(' ', ' /api/game'), fields, token);
  assert.ok(status < 300, `${route}: ${body}`);
  return body && JSON.parse(body);
}

/** Runs `use` on each twin's daemon, with a database that is thrown away afterwards. */
function onCopies(use) {
  return Promise.all(
    twins.map(async (twin) => {
      const copy = databases.create(twin);
      const daemon = await start(copy);
      return use(daemon).finally(async () => {
        await daemon.stop('SIGKILL');
        databases.drop(copy);
      });
    }),
  );
}

function plantBoards(db, isMine) {
  const bits = Buffer.alloc(cells.length / 8);
  cells.forEach((cell, index) => (bits[index >> 3] |= isMine(cell) << index % 8));
  databases.run(db, `UPDATE boards SET first_cell = 0, mines = ${databases.bytes(bits.toString('hex'))}`);
}

async function makeChallenges(db) {
  const daemon = await start(db);
  host = await call(daemon, 'POST /accounts', { name: 'Host' });
  const link = await call(daemon, 'POST /challenges', {}, host.token);
  const daily = await call(daemon, 'GET /challenge', { challengeId: 'daily' });
  race = await call(daemon, 'POST /challenges', { race: true, seconds: 3600 }, host.token);

  for (const [place, ending] of Object.keys(ENDINGS).entries()) {
    const { accountId, token } = await call(daemon, 'POST /accounts', { name: `Player${place}` });
    await call(daemon, 'POST /challenge/join', { challengeId: race.challengeId }, token);
    for (const { challengeId } of [link, daily, race])
      attempts.push({ ending, place, accountId, token, challengeId });
  }
  // The host enters and never plays, which keeps the race open.
  await call(daemon, 'POST /challenge/join', { challengeId: race.challengeId }, host.token);
  await call(daemon, 'POST /challenge/start', { challengeId: race.challengeId }, host.token);
  while ((await call(daemon, 'GET /challenge', { challengeId: race.challengeId })).status !== 'open')
    await sleep(100);
  await daemon.stop();
}

async function playAttempts(db, isMine) {
  plantBoards(db, isMine);
  const daemon = await start(db);
  for (const attempt of attempts) {
    const { challengeId, token, place, ending } = attempt;
    const { gameId, watchId } = await call(daemon, 'POST /start', { challengeId }, token);
    // Each gets further than the last, so that no time decides a place.
    const digs = cells.filter(({ row, col }) => col === 3 && row < 3 * place);
    const moves = [...digs.map(({ row, col }) => move('dig', row, col)), ...MARKS];
    await sleep(2); // a win in no time is left out of a daily
    let state = await call(daemon, 'POST /moves', { gameId, moves: [...moves, ...ENDINGS[ending](isMine)] });
    if (ending === 'resigned') state = await call(daemon, 'POST /resign', { gameId });
    assert.equal(state.status, ending.replace(/^(lost.*|resigned)$/, 'lost'));
    Object.assign(attempt, { gameId, watchId });
  }
  await daemon.stop();
}

before(async () => {
  const first = databases.create();
  await makeChallenges(first);
  twins = [first, databases.create(first)];
  await Promise.all(twins.map((db, twin) => playAttempts(db, MINES[twin])));
});

/** An operation's fields, from its query and its body, each with its schema. */
function fieldsOf({ parameters = [], requestBody }) {
  const partsOf = (schema) => (schema ? [schema, ...(schema.allOf ?? []).flatMap(partsOf)] : []);
  const parts = partsOf(requestBody?.content['application/json']?.schema);
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  return {
    schemas: Object.assign(
      Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
      ...parts.map((part) => part.properties),
    ),
    required: [
      ...inQuery.filter((parameter) => parameter.required).map(({ name }) => name),
      ...parts.flatMap((part) => part.required ?? []),
    ],
  };
}

/** Each format with each view. */
function shapesOf({ schemas }) {
  const choices = (name) => schemas[name]?.enum.map((value) => ({ [name]: value })) ?? [{}];
  return choices('format').flatMap((format) => choices('view').map((view) => ({ ...format, ...view })));
}

/** Every way to name each attempt to an operation, with every token that the operation takes. */
function requestsOf(operation, { schemas, required }) {
  const takes = (scheme) => operation.security?.some((choice) => scheme in choice);
  const requests = attempts.flatMap((attempt) => {
    const { gameId, watchId, challengeId, accountId, token, ending } = attempt;
    // A winner has seen all of the board, so only others' view of a win can be alike.
    const own = (...values) => (ending === 'won' ? [] : values);
    const known = { ...SAMPLES, gameId: own(gameId)[0] ?? watchId, watchId, challengeId, accountId };
    const needed = [...required, ...('standing' in schemas ? ['standing'] : [])]
      .map((name) => [name, known[name] ?? assert.fail(`no sample of ${name}`)]);
    const namings = [
      {},
      ...own({ gameId }, { from: gameId }, { challengeId, boardNumber: 1 }),
      ...[{ watchId }, { gameId: watchId }, { from: watchId }, { challengeId }, { accountId }],
      ...[{ around: accountId }, { after: challengeId }],
    ].filter((naming) => Object.keys(naming).every((name) => name in schemas));
    const tokens = [
      undefined,
      ...(takes('accountToken') ? [...own(token), host.token] : []),
      ...(takes('adminToken') ? [ADMIN] : []),
    ];
    return namings.flatMap((naming) =>
      tokens.map((bearer) => ({ fields: { ...Object.fromEntries(needed), ...naming }, bearer })),
    );
  });
  return [...new Map(requests.map((request) => [JSON.stringify(request), request])).values()];
}

/** Blanks the column `timeMs` of a list that is text or CSV. */
function withoutTimeColumn(body) {
  const lines = body.split('\n').map((line) => line.split(/ +|,/));
  const heading = lines.findIndex((line) => line.includes('timeMs'));
  if (heading < 0) return body;
  for (const line of lines.slice(heading + 1)) line.splice(lines[heading].indexOf('timeMs'), 1);
  return lines.join('\n');
}

/** A reply without what differs by chance: times, and the ids and tokens that it has just made. */
function essenceOf({ status, headers, body }) {
  const ids = JSON.stringify(attempts);
  const text = JSON.stringify({ ...headers, date: '', 'content-length': '' }) + withoutTimeColumn(body);
  return `${status} ${text}`
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/("elapsedMs":|"timeMs":| {2}time )[\d.]+/g, '$1')
    .replace(/[\da-f]{8}-[\da-f-]{27}|msa_\w+/g, (id) => (ids.includes(id) ? id : 'NEW'));
}

for (const [route, operation] of operations) {
  if (UNCOMPARED.includes(route)) continue;
  test(`${route} tells nothing of a sealed attempt's mines`, async () => {
    const described = fieldsOf(operation);
    const requests = requestsOf(operation, described);
    for (const shape of shapesOf(described)) {
      const [first, second] = await onCopies(async (daemon) => {
        const replies = [];
        for (const { fields, bearer } of requests)
          replies.push(await send(daemon, route, { ...fields, ...shape }, bearer));
        return replies;
      });
      const isUnderstood = ({ body }) => !/"(invalid_request|unauthorized|unknown_game)"/.test(body);
      assert.ok(first.some(isUnderstood) || NEVER_UNDERSTOOD.includes(route), 'nothing is compared');
      requests.forEach(({ fields, bearer }, at) => {
        const asked = JSON.stringify({ ...fields, ...shape });
        assert.equal(essenceOf(first[at]), essenceOf(second[at]), `${asked}\n${first[at].body}\n${second[at].body}`);
        assert.ok(first[at].status < 500, asked);
        if ((fields.watchId || fields.from) && bearer !== ADMIN && first[at].status !== 401)
          assert.equal(JSON.parse(first[at].body).code, 'sealed', asked);
      });
    }
  });
}

test('a sealed loss shows the mine that was hit, and all else as the player left it', async () => {
  const { gameId } = attempts.find(({ ending }) => ending === 'lost by a dig');
  const [{ board, stats }] = await onCopies((daemon) => call(daemon, 'GET /state', { gameId }));
  assert.deepEqual(board.slice(0, 2), ['02X2######F#F###', '03#3######?#?###']);
  assert.equal(stats, undefined);
});

test('once a race has closed, the same comparison tells the two servers apart', async () => {
  const [playing, lost] = attempts.filter(({ challengeId }) => challengeId === race.challengeId);
  const replies = await onCopies(async (daemon) => {
    await call(daemon, 'POST /resign', { gameId: playing.gameId });
    await call(daemon, 'DELETE /account', {}, host.token);
    return [
      await send(daemon, 'GET /api/game/state', { watchId: lost.watchId, format: 'text' }),
      await send(daemon, 'GET /api/game/games', { format: 'csv' }, lost.token),
    ];
  });
  for (const at of [0, 1]) assert.notEqual(essenceOf(replies[0][at]), essenceOf(replies[1][at]));
});
