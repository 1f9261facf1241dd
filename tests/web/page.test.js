import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { startDaemon } from './support/daemon.js';
import { expectValue, waitFor } from './support/game-page.js';
import { browser, browserSuite, daemon, visit } from './support/session.js';

/** As a user would run the daemon: with its web font. */
const DEFAULT_OPTIONS = [];

/**
 * Unlike fetch(), adds no header and decodes nothing.
 * @param {string} path
 * @param {Record<string, string>} headers
 */
async function download(path, headers = {}) {
  const [response] = await once(http.get(daemon.url + path, { headers }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

browserSuite('serving the page', () => {
  it('it is at most 48 KB on the wire, and the same when not compressed', async () => {
    const packed = await download('', { 'Accept-Encoding': 'br, gzip' });
    const plain = await download('');
    assert.ok(packed.body.length <= 48000, `${packed.body.length} bytes`);
    assert.deepEqual(gunzipSync(packed.body), plain.body);
    assert.equal(plain.headers['content-type'], 'text/html; charset=utf-8');
    assert.notEqual(packed.headers.etag, plain.headers.etag);
    for (const { headers } of [packed, plain]) assert.match(headers.vary, /Accept-Encoding/);
  });

  it('it is compressed only for a client that accepts gzip', async () => {
    const accepting = ['gzip', 'GZIP;q=0.5', 'br;q=0, gzip; q=0.001', '*', '*;q=0, gzip'];
    const refusing = ['', 'identity', 'gzip;q=0', 'gzip; q=0.0 , *', '*;q=0', 'gzipped', ', ;'];
    for (const header of [...accepting, ...refusing]) {
      const { headers } = await download('', { 'Accept-Encoding': header });
      assert.equal(headers['content-encoding'] === 'gzip', accepting.includes(header), header);
    }
  });

  it('a copy that is still good gets 304', async () => {
    const { etag } = (await download('')).headers;
    const statuses = { [etag]: 304, [`"old", W/${etag}`]: 304, '*': 304, '"old"': 200 };
    for (const [cached, status] of Object.entries(statuses)) {
      const reply = await download('', { 'If-None-Match': cached });
      assert.deepEqual([reply.status, reply.headers.etag], [status, etag], cached);
    }
  });

  it('the API description is served as it was written', async () => {
    const { headers, body } = await download('openapi.yaml');
    assert.equal(headers['content-type'], 'application/yaml');
    assert.deepEqual(body, readFileSync('openapi.yaml'));
  });

  it('its security policy admits its own script and style by hash, and no others', async (t) => {
    const policy = (await download('')).headers['content-security-policy'];
    assert.match(policy, /default-src 'none'.* script-src 'sha256-[^ ]+';/);
    assert.doesNotMatch(policy, /unsafe/);

    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(daemon.url);
    await assert.rejects(page.addStyleTag({ content: 'h1 { display: none }' }));
    await assert.rejects(page.addScriptTag({ content: 'document.title = "changed"' }));
  });

  it('Jua comes from Google Fonts, and nothing else from another host', async (t) => {
    const game = await visit(t, { locale: 'ko-KR' });
    const hosts = new Set(game.foreignRequests.map((url) => new URL(url).hostname));
    assert.deepEqual([...hosts], ['fonts.googleapis.com', 'fonts.gstatic.com']);
    assert.match(game.foreignRequests[0], /\?family=Jua&display=swap$/);
    for (const selector of ['h1', '#hint', '.cell']) {
      assert.match(await game.style(selector, 'font-family'), /^Jua,/);
    }
  });

  it('a font that never comes holds nothing up', async (t) => {
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    t.after(() => page.close());
    const asked = waitFor((resolve) => page.route(/^https:/, resolve));
    await page.goto(daemon.url, { waitUntil: 'load' });
    await asked;
    await page.click('[data-row="4"][data-col="4"]');
    await page.waitForSelector('.cell.open');
  });

  it("the browser's language comes first, then --lang; --web-fonts off asks no host", async (t) => {
    const options = ['--lang', 'ko', '--web-fonts', 'off', '--default-game', 'number'];
    const server = await startDaemon(...options);
    t.after(() => server.stop());
    const titles = [
      [daemon, 'fr-FR', '💣 Vibe Minesweeper'],
      [server, 'fr-FR', '💣 바이브 지뢰찾기'],
      [server, 'en-GB', '💣 Vibe Minesweeper'],
    ];
    for (const [each, locale, title] of titles) {
      const game = await visit(t, { server: each, locale });
      await game.expectText('h1', title);
      assert.equal((await game.serverState()).game, 'minesweeper');
      assert.equal(game.foreignRequests.length === 0, each === server);
    }
    const response = await fetch(server.url);
    assert.doesNotMatch(response.headers.get('Content-Security-Policy'), /https:/);
  });

  it("the server's sentences come in the page's language, not the browser's", async (t) => {
    const start = { rows: 9, cols: 9, mines: 30, seed: 'hello' };
    const storage = { mine_settings: { explain: true } };
    const game = await visit(t, { url: `${daemon.url}?lang=ko`, start, storage });
    await game.click(4, 4);
    await game.page.click('#hint');
    await game.expectText('#note', /[가-힣]/);
  });

  it('?lang= and the switch override the browser, and are remembered', async (t) => {
    const game = await visit(t, { url: `${daemon.url}?lang=ko` });
    await game.expectText('#actions', '🚩 깃발 👆 주변열기 💡 힌트 3 🔄 새 게임');
    await game.page.goto(daemon.url);
    await expectValue(() => game.page.title(), '💣 바이브 지뢰찾기');
    assert.equal(await game.cell(0, 1).getAttribute('aria-label'), '1행 2열: 닫힘');

    await game.page.goto(`${daemon.url}?lang=ko`);
    await game.page.selectOption('#language', 'en');
    assert.equal(await game.cell(0, 1).getAttribute('aria-label'), 'Row 1, column 2: hidden');
    assert.doesNotMatch((await game.page.innerText('main')).replace('한국어', ''), /[가-힣]/);
    await game.page.reload();
    assert.equal(await game.page.getAttribute('html', 'lang'), 'en');
  });
}, DEFAULT_OPTIONS);
