import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { it } from 'node:test';
import { scratchFolder } from './support/daemon.js';
import { browserSuite, FIELD_OPENED, visitInPlay } from './support/session.js';

/** Builds the page with the screen that docs/web-client.md gives as its example. */
function buildExample() {
  const manual = readFileSync('docs/web-client.md', 'utf8').split('## Adding a screen')[1];
  const [, script] = /```js\n([^]*?)```/.exec(manual);
  const [, row] = /`(boards: \{ show.*?)`/.exec(manual);
  // The page is one script, in which an import from the wrong module would go unnoticed.
  for (const [, name, from] of script.matchAll(/^import \{ (\w+) \} from '\.\.\/(.*)';$/gm)) {
    assert.match(readFileSync(`src/web/${from}`, 'utf8'), RegExp(`^export .* ${name}\\b`, 'm'));
  }
  const folder = scratchFolder();
  for (const part of ['web', 'client']) {
    cpSync(`src/${part}`, `${folder}/${part}`, { recursive: true });
  }
  mkdirSync(`${folder}/web/boards`);
  writeFileSync(`${folder}/web/boards/boards.js`, script);
  writeFileSync(`${folder}/web/boards/boards.css`, '#panel p {\n  order: 7;\n}\n');
  const table = `${folder}/web/scripts/screens.js`;
  const line = "import { sayBoards, showBoards } from '../boards/boards.js';\n";
  writeFileSync(table, line + readFileSync(table, 'utf8').replace('SCREENS = {', `$&\n${row},`));
  execFileSync('sh', [`${folder}/web/join.sh`, folder]);
  const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
  return read('web/index.html')
    .replace('@LANGUAGE@', 'en')
    .replace('@FONT@', '')
    .replace('<style>', () => `<style>${read('page.css')}`)
    .replace('<script>', () => `<script>${read('page.js')}`);
}

browserSuite("the manual's example of a new screen", () => {
  it('has a link, a style and two languages, and survives a reload and Back', async (t) => {
    const reply = { contentType: 'text/html', body: buildExample() };
    const isPage = ({ pathname }) => pathname === '/';
    const prepare = (page) => page.route(isPage, (route) => route.fulfill(reply));
    const game = await visitInPlay(t, { prepare });
    await game.page.getByRole('link', { name: '📐 Boards' }).click();
    await game.expectText('#panel', '10 mines 40 mines 99 mines 99 mines');
    assert.equal(await game.style('#panel p', 'order'), '7');
    assert.equal(await game.page.isVisible('#board'), false);
    await game.page.reload();
    await game.page.selectOption('#language', 'ko');
    await game.expectText('#panel', /^지뢰 10개/);
    await game.page.goBack();
    await game.expectBoard(FIELD_OPENED);
    assert.ok(await game.isInSight('.cell'));
  });
});
