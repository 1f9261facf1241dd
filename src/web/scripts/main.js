/** Connects the page's controls to what they do, and starts the game. */
import { showChances, toggleChances } from './chances.js';
import { bindDialogs } from './dialogs.js';
import { byId, create, onClick, onSubmit } from './dom.js';
import { createParticles } from './effects.js';
import { fitBoard, showPanHints } from './frame.js';
import { newGame, playAgain, resumeGame } from './game.js';
import { bindKeyboard } from './keyboard.js';
import { chooseLanguage } from './language.js';
import { chordAll, requireStart, toggleFlagMode, useHint } from './moves.js';
import { bindPointer } from './pointer.js';
import { bindPreferences } from './preferences.js';
import { refreshRecords } from './records.js';
import { bindReplay } from './replay.js';
import { fetchReplay, openResult, saveName } from './result.js';
import { reportFailure } from './server.js';
import { copyLink, openShare } from './share.js';
import { wakeAudio } from './sound.js';
import { watchGame } from './watch.js';

function bindButtons() {
  onClick('flag-mode', toggleFlagMode);
  onClick('chord', chordAll);
  onClick('hint', useHint);
  onClick('new-game', newGame);
  onClick('chances', () => requireStart() && toggleChances());
  onClick('accept-unranked', showChances);
  onClick('share', openShare);
  onClick('copy', copyLink);
  byId('records').addEventListener('toggle', refreshRecords);

  onClick('open-result', openResult);
  onClick('restart', newGame);
  onClick('again', async () => playAgain(await fetchReplay()));
  onClick('share-result', openShare);
  onSubmit('name-form', saveName);
  // Leaving the field saves too: a name that is typed is not lost to "Start a new game".
  byId('player-name').addEventListener('change', saveName);
}

/** Called once the page has loaded, so that a font which never comes holds nothing up. */
function loadFont() {
  const href = document.documentElement.dataset.font;
  if (href) document.head.append(create('link', { rel: 'stylesheet', href }));
}

document.addEventListener('DOMContentLoaded', () => {
  const query = new URLSearchParams(location.search);
  chooseLanguage(query.get('lang'));
  bindButtons();
  bindDialogs();
  bindKeyboard();
  bindPointer();
  bindPreferences();
  bindReplay();
  createParticles();

  const watchId = query.get('watch');
  if (watchId) watchGame(watchId);
  else resumeGame();

  addEventListener('resize', fitBoard);
  document.fonts.addEventListener('loadingdone', fitBoard);
  byId('viewport').addEventListener('scroll', showPanHints);
});

addEventListener('load', loadFont);
addEventListener('pointerup', wakeAudio);
addEventListener('keydown', wakeAudio);
addEventListener('error', (event) => reportFailure(event.error));
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  reportFailure(event.reason);
});
