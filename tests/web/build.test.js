import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Linter } from 'eslint';
import { scratchFolder } from './support/daemon.js';

const LAYOUT = new Set(['start', 'end', 'loc', 'range', 'parent', 'tokens', 'comments']);

/** The program's tree, with a number in place of the name of each variable that it declares. */
function meaningOf(source) {
  const linter = new Linter();
  assert.deepEqual(linter.verify(source, { languageOptions: { sourceType: 'module' } }), []);
  const { ast, scopeManager } = linter.getSourceCode();
  const numbers = new Map();
  const variables = scopeManager.scopes.slice(1).flatMap((scope) => scope.variables);
  for (const [number, { identifiers, references }] of variables.entries()) {
    const uses = references.map((reference) => reference.identifier);
    for (const node of [...identifiers, ...uses]) numbers.set(node, number);
  }
  const simplify = (key, value) => {
    if (key === 'kind' && value === 'const') return 'let';
    return LAYOUT.has(key) ? undefined : (numbers.get(value) ?? value);
  };
  return ast.body.map((statement) => JSON.stringify(statement, simplify));
}

function expectSameProgram(compacted, source) {
  const [actual, expected] = [compacted, source].map(meaningOf);
  expected.forEach((statement, index) => assert.equal(actual[index], statement));
  assert.equal(actual.length, expected.length);
}

const compact = (input) =>
  execFileSync('awk', ['-f', 'src/web/compact.awk'], {
    input,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
    stdio: 'pipe',
  });

describe("compacting the page's script", () => {
  it('leaves the same program', () => {
    const directory = scratchFolder();
    execFileSync('sh', ['src/web/join.sh', directory]);
    const read = (name) => readFileSync(`${directory}/${name}`, 'utf8');
    expectSameProgram(read('page.js'), read('joined.js'));
  });

  it('is not misled by strings, patterns, templates, signs or properties', () => {
    const source = [
      "const address = 'http://host/* kept */', quote = \"it's \\\" 한글\"; // gone",
      'const pattern = /[/*]\\/ +/g, half = address.length / 2 / quote.length;',
      'const nested = `a ${[{ half }].map(({ half: x }) => `$ ${x} }`)} $`;',
      'const signs = half - -half + +half - --nested.count;',
      'function spread(...rest) { return [...rest, /* gone */ { signs, pattern: 1 }.spread,]; }',
      'const shorten = (one) => async (two) => spread(one)(two);',
      'const pair = (early, late) => [early, { late }, (inner, last) => spread(inner, last)];',
      'class Box { size(size) { const box = { size, of(box) { return box; } }; return box; } }',
    ].join('\n');
    expectSameProgram(compact(source), source);
    assert.doesNotMatch(compact(source), /gone|shorten|early|inner/);
  });

  it('refuses a string that spans lines', () => {
    assert.throws(() => compact('const text = `one\ntwo`;'), /must end on its line/);
  });
});
