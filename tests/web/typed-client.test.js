import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { it } from 'node:test';
import { serve } from './support/daemon.js';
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

/**
 * Generates the types from the description that the daemon serves, and compiles play.ts by them.
 * @param {string} directory
 */
async function compileClient(directory) {
  const run = (/** @type {string} */ tool, /** @type {string[]} */ ...args) => {
    const options = { cwd: directory, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(`node_modules/.bin/${tool}`, args, options);
    assert.equal(status, 0, stdout + stderr);
  };
  const description = await fetch(`${daemon.url}openapi.yaml`);
  writeFileSync(`${directory}/openapi.yaml`, await description.text());
  symlinkSync(path.resolve('node_modules'), `${directory}/node_modules`);
  copyFileSync('tests/web/typed-client/play.ts', `${directory}/play.ts`);
  run('openapi-typescript', 'openapi.yaml', '--output', 'schema.ts');
  writeFileSync(`${directory}/tsconfig.json`, JSON.stringify(TSCONFIG));
  run('tsc');
  return readFileSync(`${directory}/play.js`);
}

browserSuite('a client generated from openapi.yaml', () => {
  it('type-checks, and wins a game in a browser from another origin', async (t) => {
    const directory = mkdtempSync(`${tmpdir()}/minesweeper-`);
    t.after(() => rmSync(directory, { recursive: true }));
    const scripts = {
      '/play.js': await compileClient(directory),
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
});
