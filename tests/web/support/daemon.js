/** The real daemon, on a free port, and a proxy to put in front of it. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import http from 'node:http';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {Awaited<ReturnType<typeof startDaemon>>} Daemon */

const hours = 12 - new Date().getUTCHours();
/** A time zone where it is about noon, so that no day ends during a test. */
const NOON = `${hours < 0 ? '-' : '+'}${`${Math.abs(hours)}`.padStart(2, '0')}:00`;

/** @param {string[]} options */
export async function startDaemon(...options) {
  const database = options.includes('--db') ? [] : ['--db', ':memory:'];
  const port = options.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(
    process.env.MINESWEEPERD ?? 'build/minesweeperd',
    [...port, '--threads', '1', '--log-level', 'error', ...database, ...options],
    { stdio: ['ignore', 'pipe', 'inherit'], env: { ...process.env, MINESWEEPER_UTC_OFFSET: NOON } },
  );
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  assert.match(`${line}`, /^listening on /);
  const url = `${line.split(' ').at(-1)}/`;

  /**
   * @param {string} path
   * @param {RequestInit} [request]
   */
  async function call(path, request) {
    const response = await fetch(`${url}api/game/${path}`, request);
    const reply = await response.json();
    assert.equal(response.status, 200, JSON.stringify(reply));
    return reply;
  }

  return {
    url,
    /** @type {(route: string, fields?: Record<string, string>) => Promise<any>} */
    get: (route, fields) => call(`${route}?${new URLSearchParams(fields)}`),
    /** @type {(route: string, fields: object) => Promise<any>} */
    post: (route, fields) => call(route, { method: 'POST', body: JSON.stringify(fields) }),
    /** @param {NodeJS.Signals} signal */
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}

/** A folder that lasts until the process ends, and so outlives whatever a test starts in it. */
export function scratchFolder() {
  const folder = mkdtempSync(`${tmpdir()}/minesweeper-`);
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Serves on a free port until the test ends. Returns the server's URL.
 * @param {import('node:test').TestContext} t
 * @param {http.RequestListener} handle
 */
export async function serve(t, handle) {
  const server = http.createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}/`;
}

/**
 * Serves a daemon under /games/mines/ and nothing elsewhere. Like nginx, it answers 502 while the
 * daemon is away. Returns the page's URL.
 * @param {import('node:test').TestContext} t
 * @param {() => Daemon} daemon
 * @param {number} roundTripMs
 */
export async function startProxy(t, daemon, roundTripMs = 0) {
  const prefix = '/games/mines/';
  const url = await serve(t, async (request, response) => {
    if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
    await sleep(roundTripMs / 2);
    const { method, headers } = request;
    const target = daemon().url + request.url.slice(prefix.length);
    const upstream = http.request(target, { method, headers, agent: false }, async (reply) => {
      reply.on('error', () => response.destroy());
      await sleep(roundTripMs / 2);
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    upstream.on('error', () => {
      if (response.headersSent) response.destroy();
      else response.writeHead(502).end('<h1>Bad Gateway</h1>');
    });
    response.on('close', () => upstream.destroy());
    request.pipe(upstream);
  });
  return new URL(prefix, url).href;
}
