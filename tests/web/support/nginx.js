/** nginx with the shipped configuration, but for its ports and folders. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { scratchFolder } from './daemon.js';
import { eventually } from './game-page.js';

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * Serves a daemon until the test ends. Returns the page's URL.
 * @param {import('node:test').TestContext} t
 * @param {string} upstream the daemon's host and port
 */
export async function startNginx(t, upstream) {
  const folder = scratchFolder();
  // Started by root, its workers run as another user.
  chmodSync(folder, 0o711);
  const address = `127.0.0.1:${await freePort()}`;
  cpSync('docker/nginx', `${folder}/minesweeperd`, { recursive: true });
  const files = {
    'nginx.conf': ['nginx.conf', /\/tmp\/|\/dev\//g, `${folder}/`],
    'site.conf': ['sites/root.conf', '', ''],
    'listen.conf': ['listen/http.conf', /(listen .*\s*)+/, `listen ${address};\n`],
    'upstream.conf': ['upstreams/single.conf', 'minesweeperd:8080', upstream],
  };
  for (const [name, [source, from, to]] of Object.entries(files)) {
    const text = readFileSync(`docker/nginx/${source}`, 'utf8');
    writeFileSync(`${folder}/${name}`, text.replace(from, to));
  }
  const program = existsSync('/usr/sbin/nginx') ? '/usr/sbin/nginx' : 'nginx';
  const args = ['-e', 'stderr', '-g', 'daemon off;', '-c', `${folder}/nginx.conf`];
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(child, 'exit');
  t.after(() => {
    child.kill();
    return exited;
  });
  await eventually(() => assert.ok(existsSync(`${folder}/nginx.pid`)));
  return `http://${address}/`;
}
