/** Scratch databases: on the cluster of tests/support/with-postgres if there is one, or else SQLite. */
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { scratchFolder } from '../web/support/daemon.js';

let made = 0;

function sqlite() {
  const folder = scratchFolder();
  const script = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])';
  return {
    create(original) {
      const file = `${folder}/${made++}.db`;
      if (original) copyFileSync(original, file);
      return file;
    },
    drop() {}, // the folder goes at the end
    run: (file, statement) => execFileSync('python3', ['-c', script, file, statement]),
    bytes: (hex) => `x'${hex}'`,
  };
}

function postgres(cluster) {
  const nameOf = (url) => url.split('/').at(-1);
  const psql = (url, command) => execFileSync('psql', ['-Xq', '--dbname', url, '--command', command]);
  return {
    create(original) {
      const name = `scratch_${process.pid}_${made++}`;
      psql(cluster, `CREATE DATABASE ${name} TEMPLATE ${original ? nameOf(original) : 'template1'}`);
      return cluster.replace(/[^/]*$/, name);
    },
    drop: (url) => psql(cluster, `DROP DATABASE ${nameOf(url)} WITH (FORCE)`),
    run: (url, statement) => psql(url, `SET search_path = minesweeper; ${statement}`),
    bytes: (hex) => `'\\x${hex}'`,
  };
}

const cluster = process.env.MINESWEEPER_TEST_POSTGRES;

/**
 * `create` returns a value for --db: a blank database, or a copy of one that is not in use.
 * `bytes` writes a literal for a statement of `run`.
 */
export const databases = cluster ? postgres(cluster) : sqlite();
