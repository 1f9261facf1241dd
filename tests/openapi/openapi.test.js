// Run by `make check-openapi`, which has the API tests record the daemon's replies first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { description, faults, operations } from './description.js';

/** The statuses that an operation need not list, because any request may get them. */
const GENERAL_STATUSES = [413, 429, 503];

const { schemas, examples } = description.components;
const linesOf = (text) => text.trimEnd().split('\n');
const routeOf = ({ method, path }) =>
  `${method.replace('HEAD', 'GET')} ${path.replace(/(.)\/$/, '$1')}`;

const replies = process.env.RECORDED_REPLIES.split(' ')
  .flatMap((file) => linesOf(readFileSync(file, 'utf8')))
  .map((line) => JSON.parse(line))
  .filter(({ method }) => method !== 'OPTIONS');

/** The media types of an operation's success: its own, and those that `format` can ask for. */
function successTypes({ responses, parameters = [] }) {
  const formats = parameters.flatMap((parameter) => parameter['x-media-types'] ?? []);
  return [...Object.keys(responses[200]?.content ?? {}), ...formats];
}

/** How a recorded reply departs from the description, or '' if it does not. */
function departure(reply) {
  const { status, headers, json } = reply;
  const operation = operations.get(routeOf(reply));
  if (!operation) return status >= 400 ? faults(schemas.Problem, json) : 'no such operation';

  const response = operation.responses[GENERAL_STATUSES.includes(status) ? 'default' : status];
  if (!response) return 'the status is not described';
  const type = headers['content-type']?.split(';')[0];
  if (!type && !response.content) return '';
  const types = status === 200 ? successTypes(operation) : Object.keys(response.content ?? {});
  if (!types.includes(type)) return `the type ${type} is not described`;
  return json ? faults(response.content[type].schema, json) : '';
}

test('the daemon and the description have the same routes', () => {
  const served = linesOf(execFileSync(process.env.LIST_ROUTES, { encoding: 'utf8' }));
  assert.deepEqual([...operations.keys()].sort(), served.sort());
});

test('every real reply is as described, with no field left out of the description', (context) => {
  for (const reply of replies) {
    const fault = departure(reply);
    if (fault) assert.fail(`${fault}, in ${JSON.stringify(reply).slice(0, 2000)}`);
  }
  context.diagnostic(`${replies.length} replies checked`);
});

test('the API tests see every operation succeed in every described type', () => {
  const seen = new Set(
    replies
      .filter(({ status }) => status < 300)
      .map((reply) => `${routeOf(reply)} ${reply.headers['content-type']?.split(';')[0] ?? ''}`),
  );
  const described = [...operations].flatMap(([route, operation]) =>
    (operation.responses[200] ? successTypes(operation) : ['']).map((type) => `${route} ${type}`),
  );
  assert.deepEqual(described.filter((kind) => !seen.has(kind)), []);
});

test('every list of difficulties has the same names', () => {
  const names = [...schemas.DifficultyName.enum, 'custom'];
  assert.deepEqual(schemas.Summary.properties.difficulty.enum, names);
  assert.deepEqual(schemas.StartRequest.properties.difficulty.enum.slice(0, names.length), names);
});

test('every example fits its schema', () => {
  for (const [route, { requestBody, responses }] of operations) {
    const bodies = [requestBody, ...Object.values(responses)];
    for (const media of bodies.flatMap((body) => Object.values(body?.content ?? {}))) {
      const named = Object.values(media.examples ?? {}).map(({ value }) => value);
      for (const value of [media.example, ...named].filter(Boolean))
        assert.equal(faults(media.schema, value), '', `an example of ${route}`);
    }
  }
});

test('a field that is undescribed, missing or of another type would be noticed', () => {
  const won = examples.won.value;
  assert.equal(faults(schemas.AnyState, won), '');
  assert.match(faults(schemas.AnyState, { ...won, layout: [] }), /layout/);
  assert.match(faults(schemas.State, { ...won, stats: { ...won.stats, extra: 1 } }), /extra/);
  assert.match(faults(schemas.State, { ...won, score: undefined }), /score/);
  assert.match(faults(schemas.State, { ...won, opened: '10' }), /opened/);
});
