/** The boards that have buttons. Knowing their sizes lets a new board appear without waiting. */
import { say } from './language.js';

/** @import { Size, State } from '../api.js' */
/** @typedef {keyof typeof DIFFICULTIES} Difficulty */

export const DIFFICULTIES = {
  easy: { rows: 9, cols: 9, mines: 10 },
  medium: { rows: 16, cols: 16, mines: 40 },
  hard: { rows: 24, cols: 24, mines: 99 },
  expert: { rows: 16, cols: 30, mines: 99 },
};

/** These have the large buttons, and the rest sit under them. */
export const MAIN_DIFFICULTIES = ['easy', 'medium', 'expert'];

export const DIFFICULTY_NAMES = /** @type {Difficulty[]} */ (Object.keys(DIFFICULTIES));

/** @param {Size} size */
export const describeSize = ({ rows, cols, mines }) => `${rows}×${cols} ${say('mineCount', mines)}`;

/** @param {Size} size */
export const difficultyOf = (size) =>
  DIFFICULTY_NAMES.find((name) => describeSize(DIFFICULTIES[name]) === describeSize(size)) ??
  'custom';

/**
 * A board played again, or with the solver's help, must not pass for a ranked game of its size.
 * @param {State} state
 */
export function describeDifficulty(state) {
  const name = difficultyOf(state);
  if (name === 'custom') return describeSize(state);
  return state.ranked === false ? say('unranked', say(name)) : say(name);
}
