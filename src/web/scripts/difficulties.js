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

/** The most rows or columns that the server takes. */
export const MOST_LINES = 255;

/** These have the large buttons, and the rest sit under them. */
export const MAIN_DIFFICULTIES = ['easy', 'medium', 'expert'];

export const DIFFICULTY_NAMES = /** @type {Difficulty[]} */ (Object.keys(DIFFICULTIES));

export const SIZE_FIELDS = /** @type {const} */ (['rows', 'cols', 'mines']);

/** @param {Size} size */
export const describeSize = ({ rows, cols, mines }) =>
  `${rows}×${cols} ${say(mines > 1 ? 'mineCount' : 'oneMine', mines)}`;

/** @param {Size} size */
export const difficultyOf = (size) =>
  DIFFICULTY_NAMES.find((name) =>
    SIZE_FIELDS.every((field) => DIFFICULTIES[name][field] === size[field]),
  ) ?? 'custom';

/**
 * A board played again, or with the solver's help, must not pass for a ranked game of its size.
 * @param {Size & Partial<State>} state
 */
export function describeDifficulty(state) {
  const name = difficultyOf(state);
  const board = name === 'custom' ? describeSize(state) : say(name);
  const kind = state.noGuess ? `${board}\xa0· ${say('noGuess')}` : board;
  const isUnranked = state.ranked === false && name !== 'custom' && !state.challengeId;
  return isUnranked ? say('unranked', kind) : kind;
}
