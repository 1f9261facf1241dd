/** The parts of the API's replies that the page reads. openapi.yaml describes them in full. */

export interface Position {
  row: number;
  col: number;
}

export interface Size {
  rows: number;
  cols: number;
  mines: number;
}

export interface Move extends Partial<Position> {
  action: 'dig' | 'flag' | 'chord' | 'hint' | 'resign';
  mark?: 'flag' | 'question' | 'none';
}

export type Change = [row: number, col: number, symbol: string];

export interface State extends Size {
  gameId?: string;
  watchId?: string;
  player?: string | null;
  difficulty?: string;
  noGuess?: boolean;
  ranked?: boolean;
  status: 'ready' | 'playing' | 'won' | 'lost';
  version: number;
  lastMove?: Move | null;
  opened: number;
  /** The page itself sets null, in the middle of a replay. */
  score: number | null;
  hintsLeft: number;
  elapsedMs: number;
  board: string[];
  changes?: Change[];
  message?: string;
  hint?: Position & { reason?: string; because?: Position[] };
  stats?: { bbbv: number; bbbvSolved: number; bbbvPerSecond: number | null; efficiency: number };
  record?: { rank: number };
}

export interface Replay extends State {
  layout: string[];
  moves: (Move & { atMs: number; changes: Change[] })[];
}

export interface Analysis {
  probabilities: (number | null)[][];
  safe: Position[];
}

export interface ServerRecord {
  rank: number;
  difficulty: string;
  player: string | null;
  timeMs: number;
  hintsUsed: number;
  watchId: string;
}
