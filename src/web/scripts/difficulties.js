/** The boards that have buttons. Knowing their sizes lets a new board appear without waiting. */
import { say } from './language.js';

/** @import { Size } from '../api.js' */
/** @typedef {keyof typeof DIFFICULTIES} Difficulty */

export const DIFFICULTIES = {
  easy: { rows: 9, cols: 9, mines: 10 },
  medium: { rows: 16, cols: 16, mines: 40 },
  expert: { rows: 16, cols: 30, mines: 99 },
  hard: { rows: 24, cols: 24, mines: 99 },
};

export const DIFFICULTY_NAMES = /** @type {Difficulty[]} */ (Object.keys(DIFFICULTIES));

/** @param {Size} size */
export const describeSize = ({ rows, cols, mines }) => `${rows}×${cols} ${say('mineCount', mines)}`;

/** @param {Size} size */
export const difficultyOf = (size) =>
  DIFFICULTY_NAMES.find((name) => describeSize(DIFFICULTIES[name]) === describeSize(size)) ??
  'custom';

/** @param {Size} size */
export const describeDifficulty = (size) =>
  difficultyOf(size) === 'custom' ? describeSize(size) : say(difficultyOf(size));
