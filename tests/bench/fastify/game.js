// Expert games: digging, flagging and chording, by the daemon's rules.
import { randomUUID } from 'node:crypto';

import { scatter } from './layout.js';

export const ROWS = 16;
export const COLS = 30;
const MINES = 99;
const CELLS = ROWS * COLS;
const [HIDDEN, FLAG, QUESTION, ZERO, HIT, MINE, WRONG] = Buffer.from('#F?0X*!');
const NEXT_MARK = new Map([[HIDDEN, FLAG], [FLAG, QUESTION], [QUESTION, HIDDEN]]);

const INDEXES = [...Array(CELLS).keys()];
const NEIGHBOURS = INDEXES.map((a) => INDEXES.filter((b) => a !== b &&
  Math.abs(Math.floor(a / COLS) - Math.floor(b / COLS)) <= 1 && Math.abs(a % COLS - b % COLS) <= 1));

/** @typedef {{action: 'dig' | 'flag' | 'chord', row: number, col: number}} Move */

export class Game {
  gameId = randomUUID();
  watchId = randomUUID();
  status = 'ready';
  version = 0;
  /** @type {Move | null} */
  lastMove = null;
  flags = 0;
  opened = 0;
  score = 0;
  startedMs = 0;
  movedMs = 0;
  shown = Buffer.alloc(CELLS, HIDDEN);
  /** @type {Uint8Array} empty until the first dig */
  mines = new Uint8Array();

  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
  }

  get hasEnded() {
    return this.status === 'won' || this.status === 'lost';
  }

  /** @param {Move} move */
  play(move) {
    this.movedMs = Date.now();
    this[move.action](move.row * COLS + move.col);
    if (this.opened === CELLS - MINES) this.status = 'won';
    if (this.hasEnded) this.reveal();
    this.lastMove = move;
    this.version++;
  }

  /** @param {number} cell */
  canDig(cell) {
    return this.shown[cell] === HIDDEN || this.shown[cell] === QUESTION;
  }

  /** @param {number} cell */
  dig(cell) {
    if (this.status === 'ready' && this.canDig(cell)) {
      const spared = [cell, ...NEIGHBOURS[cell]].sort((a, b) => a - b);
      this.mines = scatter(this.seed, CELLS, MINES, spared);
      this.status = 'playing';
      this.startedMs = this.movedMs;
    }
    this.flood([cell]);
  }

  /** @param {number} cell */
  flag(cell) {
    const mark = NEXT_MARK.get(this.shown[cell]);
    if (!mark) return;
    this.flags += Number(mark === FLAG) - Number(mark === QUESTION);
    this.shown[cell] = mark;
  }

  /** @param {number} cell */
  chord(cell) {
    let flags = 0;
    for (const other of NEIGHBOURS[cell]) if (this.shown[other] === FLAG) flags++;
    if (this.shown[cell] === ZERO + flags) this.flood(NEIGHBOURS[cell].slice());
  }

  /** @param {number[]} queue */
  flood(queue) {
    for (const cell of queue) {
      if (!this.canDig(cell)) continue;
      if (this.mines[cell]) {
        this.shown[cell] = HIT;
        this.status = 'lost';
        continue;
      }
      let number = 0;
      for (const other of NEIGHBOURS[cell]) number += this.mines[other];
      this.shown[cell] = ZERO + number;
      this.opened++;
      this.score += number ? 2 * number : 1;
      if (number === 0) queue.push(...NEIGHBOURS[cell]);
    }
  }

  reveal() {
    for (let cell = 0; cell < CELLS; cell++) {
      if (this.mines[cell] && this.canDig(cell)) this.shown[cell] = this.status === 'won' ? FLAG : MINE;
      if (!this.mines[cell] && this.shown[cell] === FLAG) this.shown[cell] = WRONG;
    }
    if (this.status === 'won') this.flags = MINES;
  }

  state() {
    const cells = this.shown.toString('latin1');
    const board = [];
    for (let start = 0; start < CELLS; start += COLS) board.push(cells.slice(start, start + COLS));
    const untilMs = this.hasEnded ? this.movedMs : Date.now();
    return {
      gameId: this.gameId,
      watchId: this.watchId,
      game: 'minesweeper',
      player: null,
      difficulty: 'expert',
      rows: ROWS,
      cols: COLS,
      mines: MINES,
      noGuess: false,
      ranked: false,
      status: this.status,
      version: this.version,
      lastMove: this.lastMove,
      minesLeft: MINES - this.flags,
      opened: this.opened,
      progress: Math.floor((100 * this.opened) / (CELLS - MINES)),
      score: this.score,
      hintsLeft: 3,
      elapsedMs: this.status === 'ready' ? 0 : untilMs - this.startedMs,
      board,
    };
  }
}
