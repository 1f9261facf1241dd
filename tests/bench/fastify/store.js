// The daemon's way of storing: one journal row for each batch of changes, folded into the games'
// rows a slice at a time once the journal is long, with the same SQLite settings.
import Database from 'better-sqlite3';

const JOURNAL_BYTES = 16 << 20;
const FOLD_SLICE = 256;

export class Store {
  /** @type {Map<string, {since: number, history: string}>} unfolded games, oldest first */
  pending = new Map();
  batch = '';
  /** The journal's length so far, which is also the key of its next row. */
  position = 0;
  /** @type {(() => void)[]} */
  waiting = [];

  /** @param {string} path */
  constructor(path) {
    const db = new Database(path);
    db.exec(`
      PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 2000;
      CREATE TABLE journal (position INTEGER PRIMARY KEY, entries TEXT NOT NULL);
      CREATE TABLE games (id TEXT PRIMARY KEY, history TEXT NOT NULL)`);
    this.append = db.prepare('INSERT INTO journal VALUES (?, ?)');
    this.trim = db.prepare('DELETE FROM journal WHERE position < ?');
    this.extend = db.prepare(`INSERT INTO games VALUES (?, ?)
      ON CONFLICT DO UPDATE SET history = history || excluded.history`);
    this.foldSlice = db.transaction(() => this.fold());
  }

  /** @type {(id: string, entry: string, done: () => void) => void} `done` follows the commit */
  add(id, entry, done) {
    const game = this.pending.get(id);
    if (game) game.history += entry;
    else this.pending.set(id, { since: this.position, history: entry });
    this.batch += id + entry;
    if (this.waiting.push(done) === 1) setImmediate(() => this.commit());
  }

  commit() {
    this.append.run(this.position, this.batch);
    this.position += this.batch.length;
    this.batch = '';
    for (const done of this.waiting.splice(0)) done();
    if (this.position - this.oldest() > JOURNAL_BYTES) this.foldSlice();
  }

  oldest() {
    return this.pending.values().next().value?.since ?? this.position;
  }

  fold() {
    let count = 0;
    for (const [id, game] of this.pending) {
      if (count++ === FOLD_SLICE) break;
      this.extend.run(id, game.history);
      this.pending.delete(id);
    }
    this.trim.run(this.oldest());
  }
}
