/** The form for a board of any size. Its refusals are the page's own, not the browser's. */
import { openDialog } from './dialogs.js';
import { difficultyOf, MOST_LINES, SIZE_FIELDS } from './difficulties.js';
import { byId, inputById, onClick, onSubmit, setText } from './dom.js';
import { say } from './language.js';
import { newGame } from './own-game.js';
import { current } from './state.js';

/** Says what is wrong with the form, or else what its board counts for. */
function checkCustom() {
  const [rows, cols, mines] = SIZE_FIELDS.map((name) => inputById(name).valueAsNumber);
  const size = { rows, cols, mines };
  const limits = { rows: MOST_LINES, cols: MOST_LINES, mines: rows * cols - 1 };
  const wrong = SIZE_FIELDS.find(
    (name) => !(Number.isInteger(size[name]) && size[name] > 0 && size[name] <= limits[name]),
  );
  for (const name of SIZE_FIELDS) {
    inputById(name).max = `${limits[name]}`;
    byId(name).setAttribute('aria-invalid', `${name === wrong}`);
  }
  const difficulty = difficultyOf(size);
  const standing =
    difficulty === 'custom' ? say('customUnranked') : say('customRanked', say(difficulty));
  const fault = wrong && say(limits[wrong] ? `${wrong}Wrong` : 'tooSmall', limits[wrong]);
  setText('custom-says', fault ? `⚠️ ${fault}` : standing);
  return { size, wrong };
}

function openCustom() {
  for (const name of SIZE_FIELDS) inputById(name).value = `${current[name]}`;
  checkCustom();
  openDialog('custom-dialog');
}

export function bindCustom() {
  onClick('custom', openCustom);
  byId('custom-form').addEventListener('input', checkCustom);
  onSubmit('custom-form', () => {
    const { size, wrong } = checkCustom();
    if (!wrong) return newGame(size);
    byId(wrong).focus();
    inputById(wrong).select();
  });
}
