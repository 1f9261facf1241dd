/** The controls for what the player can choose: the board, the language and the switches. */
import { openDialog } from './dialogs.js';
import { DIFFICULTIES, MAIN_DIFFICULTIES } from './difficulties.js';
import {
  byId, create, inputById, onClick, onSubmit, setPageClass, setPressed, setText,
} from './dom.js';
import { fitBoard } from './frame.js';
import { newGame } from './game.js';
import { chooseLanguage, language, LANGUAGES, say } from './language.js';
import { showNote, showToast } from './notices.js';
import { refreshRecords } from './records.js';
import { labelPlayPause } from './replay.js';
import { labelDifficulties, render } from './screen.js';
import { playSound, wakeAudio } from './sound.js';
import { changeSettings, settings } from './storage.js';
import { labelBroadcast } from './watch.js';

const SIZE_FIELDS = /** @type {const} */ (['rows', 'cols', 'mines']);

function applySettings() {
  setPageClass('large-cells', settings.largeCells);
  setPageClass('high-contrast', settings.highContrast);
  setPressed(byId('sound'), settings.sound);
  setText('sound', settings.sound ? '🔊' : '🔇');
}

/**
 * @param {string} id
 * @param {'noGuess' | 'explain' | 'largeCells' | 'highContrast'} name
 * @param {() => void} afterChange
 */
function bindSwitch(id, name, afterChange = fitBoard) {
  const input = inputById(id);
  input.checked = settings[name];
  input.addEventListener('change', () => {
    changeSettings({ [name]: input.checked });
    applySettings();
    afterChange();
  });
}

function customSize() {
  const [rows, cols, mines] = SIZE_FIELDS.map((name) => inputById(name).valueAsNumber);
  return { rows, cols, mines };
}

function limitMines() {
  const { rows, cols } = customSize();
  inputById('mines').max = `${rows * cols - 1}`;
}

function openCustom() {
  for (const name of SIZE_FIELDS) inputById(name).value = `${settings[name]}`;
  limitMines();
  openDialog('custom-dialog');
}

function bindDifficulties() {
  for (const [name, size] of Object.entries(DIFFICULTIES)) {
    const isMain = MAIN_DIFFICULTIES.includes(name);
    const button = create('button', { 'data-difficulty': name, class: isMain ? '' : 'quiet' });
    button.addEventListener('click', () => newGame(size));
    if (isMain) byId('difficulties').append(button);
    else byId('custom').before(button);
  }
  labelDifficulties();
  onClick('custom', openCustom);
  byId('custom-form').addEventListener('input', limitMines);
  onSubmit('custom-form', () => newGame(customSize()));
  bindSwitch('no-guess', 'noGuess', () => {
    if (settings.noGuess) showToast(say('noGuessOn'));
    newGame();
    refreshRecords();
  });
}

function switchLanguage() {
  // A ?lang= that stayed in the address would undo the switch at the next reload.
  const url = new URL(location.href);
  url.searchParams.delete('lang');
  history.replaceState(null, '', url);

  chooseLanguage(inputById('language').value);
  labelDifficulties();
  labelBroadcast();
  labelPlayPause();
  showNote();
  refreshRecords();
  render();
  fitBoard();
}

export function bindPreferences() {
  applySettings();
  bindDifficulties();
  bindSwitch('explain', 'explain');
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
  inputById('language').value = language;
  byId('language').addEventListener('change', switchLanguage);
}
