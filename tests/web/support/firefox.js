/** Firefox, driven by WebDriver BiDi. Playwright can only drive a build of its own. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import WebSocket from 'ws';
import { scratchFolder } from './daemon.js';

/** It looks up no name, and so reaches no host but this one. */
const PREFERENCES = 'user_pref("network.dns.disabled", true); user_pref("network.trr.mode", 5);';

/**
 * Opens a page until the test ends.
 * @param {import('node:test').TestContext} t
 */
export async function openFirefox(t) {
  const profile = scratchFolder();
  writeFileSync(`${profile}/user.js`, PREFERENCES);
  const child = spawn(
    'firefox-esr',
    ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port', '0'],
    { stdio: ['ignore', 'ignore', 'pipe'], env: { ...process.env, HOME: profile } },
  );
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  t.after(() => {
    child.kill();
    return exited;
  });

  let address;
  for await (const line of createInterface(child.stderr)) {
    if ((address = /ws:\/\/\S+/.exec(line))) break;
  }
  assert.ok(address, 'Firefox ended before it listened');
  child.stderr.resume();
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');

  let lastId = 0;
  async function call(method, params) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [data] of on(socket, 'message', { signal: AbortSignal.timeout(120000) })) {
      const reply = JSON.parse(data);
      if (reply.id !== id) continue;
      assert.equal(reply.type, 'success', reply.message);
      return reply.result;
    }
  }

  await call('session.new', { capabilities: {} });
  const { context } = await call('browsingContext.create', { type: 'tab' });
  await call('browsingContext.setViewport', { context, viewport: { width: 1024, height: 800 } });
  return {
    goto: (url) => call('browsingContext.navigate', { context, url, wait: 'complete' }),
    /** Returns the value of an expression, which must fit JSON. */
    async evaluate(source) {
      const expression = `JSON.stringify(${source} ?? null)`;
      const request = { expression, target: { context }, awaitPromise: false };
      const { result, exceptionDetails } = await call('script.evaluate', request);
      assert.ok(result, exceptionDetails?.text);
      return JSON.parse(result.value);
    },
    mouse(actions) {
      const mouse = { type: 'pointer', id: 'mouse', actions };
      return call('input.performActions', { context, actions: [mouse] });
    },
  };
}
