import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { scratchFolder, serve } from './support/daemon.js';
import { browser, browserSuite, daemon } from './support/session.js';

const TSCONFIG = {
  compilerOptions: {
    strict: true,
    skipLibCheck: true,
    target: 'es2022',
    module: 'preserve',
    types: [],
  },
};

const PAGE = `<!doctype html>
<script type="importmap">{"imports": {"openapi-fetch": "/openapi-fetch.js"}}</script>`;

/** Runs a program, and returns what it prints. */
function run(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const tool = (name) => path.resolve(`node_modules/.bin/${name}`);

/** Compiles one of typed-client/, and returns the path of the result. */
function compile(directory, name) {
  copyFileSync(`tests/web/typed-client/${name}.ts`, `${directory}/${name}.ts`);
  writeFileSync(`${directory}/tsconfig.json`, JSON.stringify(TSCONFIG));
  run(directory, tool('tsc'));
  return `${directory}/${name}.js`;
}

/** Generates the types from the daemon's description, and compiles play.ts by them. */
async function compileGenerated() {
  const directory = scratchFolder();
  const description = await fetch(`${daemon.url}openapi.yaml`);
  writeFileSync(`${directory}/openapi.yaml`, await description.text());
  symlinkSync(path.resolve('node_modules'), `${directory}/node_modules`);
  run(directory, tool('openapi-typescript'), 'openapi.yaml', '--output', 'schema.ts');
  return readFileSync(compile(directory, 'play'));
}

browserSuite('typed clients', () => {
  it('one generated from openapi.yaml type-checks, and wins from another origin', async (t) => {
    const scripts = {
      '/play.js': await compileGenerated(),
      '/openapi-fetch.js': readFileSync('node_modules/openapi-fetch/dist/index.mjs'),
    };
    const elsewhere = await serve(t, ({ url }, response) => {
      response.setHeader('Content-Type', url in scripts ? 'text/javascript' : 'text/html');
      response.end(scripts[url] ?? PAGE);
    });

    const page = await browser.newPage();
    await page.goto(elsewhere);
    const play = async (url) => (await import('/play.js')).play(url);
    const outcome = await page.evaluate(play, daemon.url);
    assert.deepEqual(outcome, { status: 'won', opened: 71, refusal: 'game_over' });
  });

  it('ours packs, installs, type-checks, and wins in Node.js', async () => {
    const directory = scratchFolder();
    const packed = run('.', 'npm', 'pack', './src/client', '--pack-destination', directory);
    writeFileSync(`${directory}/package.json`, '{"type": "module"}');
    const file = `./${packed.trim().split('\n').at(-1)}`;
    const version = /^VERSION = (.*)/m.exec(readFileSync('Makefile', 'utf8'))[1];
    assert.ok(file.endsWith(`-${version}.tgz`), `${file} is not of release ${version}`);
    run(directory, 'npm', 'install', '--offline', '--no-audit', '--no-fund', file);
    const { play } = await import(compile(directory, 'packed'));
    const outcome = { status: 'won', isConsistent: true, refusal: 'game_over' };
    assert.deepEqual(await play(daemon.url), outcome);

    const [, example] = /```js\n([^]*?)```/.exec(readFileSync('src/client/README.md', 'utf8'));
    writeFileSync(`${directory}/example.js`, example.replace(/http:[^']*/, daemon.url));
    assert.equal(run(directory, 'node', 'example.js'), `${example.split('// ').at(-1)}`);
  });
});
