/** The controls for what the player can choose: the board, the language and the switches. */
import { refitBoard } from './board.js';
import { openDialog } from './dialogs.js';
import { describeSize, DIFFICULTIES, MAIN_DIFFICULTIES } from './difficulties.js';
import {
  byId, create, findAll, inputById, onClick, setPageClass, setPressed, setText,
} from './dom.js';
import { ignoreEcho } from './guard.js';
import { chooseLanguage, language, LANGUAGES, onLanguage, say } from './language.js';
import { showToast } from './notices.js';
import { newGame } from './own-game.js';
import { showRecordsOfGame } from './records.js';
import { render } from './screen.js';
import { playSound, wakeAudio } from './sound.js';
import { changeSettings, settings } from './storage.js';

/** @import { Difficulty } from './difficulties.js' */

function applySettings() {
  setPageClass('large-cells', settings.largeCells);
  setPageClass('high-contrast', settings.highContrast);
  setPressed(byId('sound'), settings.sound);
  setText('sound', settings.sound ? '🔊' : '🔇');
}

/**
 * @param {string} id
 * @param {'noGuess' | 'explain' | 'questionMarks' | 'largeCells' | 'highContrast'} name
 * @param {() => void} afterChange
 */
function bindSwitch(id, name, afterChange = refitBoard) {
  const input = inputById(id);
  input.checked = settings[name];
  input.addEventListener('change', () => {
    changeSettings({ [name]: input.checked });
    applySettings();
    afterChange();
  });
}

function labelDifficulties() {
  for (const button of findAll('[data-difficulty]')) {
    const name = /** @type {Difficulty} */ (button.dataset.difficulty);
    const size = DIFFICULTIES[name];
    const detail = button.classList.contains('quiet')
      ? size && `${size.rows}×${size.cols}`
      : create('small', {}, describeSize(size));
    button.replaceChildren(`${say(name)} `, detail ?? '');
  }
}

function bindDifficulties() {
  for (const [name, size] of Object.entries(DIFFICULTIES)) {
    const isMain = MAIN_DIFFICULTIES.includes(name);
    const button = create('button', { 'data-difficulty': name, class: isMain ? '' : 'quiet' });
    button.addEventListener('click', () => {
      // The page may be laid out anew, with the board where the button was.
      ignoreEcho();
      newGame(size);
    });
    if (isMain) byId('difficulties').append(button);
    else byId('custom').before(button);
  }
  onLanguage(labelDifficulties);
  bindSwitch('no-guess', 'noGuess', () => {
    newGame();
    if (settings.noGuess) showToast(say('noGuessOn'));
    showRecordsOfGame();
  });
}

function switchLanguage() {
  chooseLanguage(inputById('language').value);
  render();
  refitBoard();
}

export function bindPreferences() {
  applySettings();
  bindDifficulties();
  bindSwitch('explain', 'explain');
  bindSwitch('question-marks', 'questionMarks');
  bindSwitch('large-cells', 'largeCells');
  bindSwitch('high-contrast', 'highContrast');
  onClick('open-settings', () => openDialog('settings-dialog'));
  onClick('sound', () => {
    changeSettings({ sound: !settings.sound });
    applySettings();
    wakeAudio();
    playSound('flag');
  });

  for (const [value, { languageName }] of Object.entries(LANGUAGES)) {
    byId('language').append(create('option', { value, lang: value }, `🌐 ${languageName}`));
  }
  onLanguage(() => (inputById('language').value = language));
  byId('language').addEventListener('change', switchLanguage);
}
