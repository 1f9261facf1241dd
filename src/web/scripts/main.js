/** Connects the page's controls to what they do, and shows the screen that the address names. */
import { bindArena } from '../arena/arena.js';
import { leaveAttempt } from '../arena/attempt.js';
import { bindPlayers } from '../players/players.js';
import { bindTeach } from '../teach/teach.js';
import { focusBoard, isHuge, refitBoard, renderBoard } from './board.js';
import { showChances, toggleChances } from './chances.js';
import { bindCustom } from './custom.js';
import { activeDialog, bindDialogs, closeDialog } from './dialogs.js';
import { DIFFICULTIES } from './difficulties.js';
import { byId, create, onClick } from './dom.js';
import { createParticles } from './effects.js';
import { showPanHints } from './frame.js';
import { bindGame, claimGame } from './game.js';
import { bindGuards } from './guard.js';
import { bindKeyboard } from './keyboard.js';
import { chooseLanguage } from './language.js';
import { bindMouse } from './mouse.js';
import { chordAll, requireStart, toggleFlagMode, useHint } from './moves.js';
import { bindNames } from './names.js';
import { startNavigation } from './navigation.js';
import { bindNotices } from './notices.js';
import { newGame, playAgain, resumeGame, takeGame } from './own-game.js';
import { bindPreferences } from './preferences.js';
import { bindRecords } from './records.js';
import { bindReplay } from './replay.js';
import { fetchReplay, openResult } from './result.js';
import { SCREENS } from './screens.js';
import { reportFailure } from './server.js';
import { copyLink, openShare } from './share.js';
import { wakeAudio } from './sound.js';
import { blankState, current, setState } from './state.js';
import { bindTabs } from './tabs.js';
import { bindTouch } from './touch.js';
import { bindUndo } from './undo.js';
import { bindWatch } from './watch.js';

function bindButtons() {
  onClick('flag-mode', toggleFlagMode);
  onClick('chord', chordAll);
  onClick('hint', useHint);
  onClick('new-game', newGame);
  onClick('chances', () => requireStart() && toggleChances());
  onClick('accept-unranked', showChances);
  onClick('share', () => claimGame().then(() => activeDialog || openShare()));
  onClick('copy', copyLink);

  onClick('open-result', openResult);
  onClick('restart', () => {
    if (current.challengeId) return leaveAttempt();
    newGame();
    focusBoard();
  });
  onClick('again', async () => playAgain(await fetchReplay()));
  onClick('share-result', openShare);
}

/** ?lang= is remembered and leaves the address, where a reload would undo a later choice. */
function takeLanguageFromAddress() {
  const url = new URL(location.href);
  chooseLanguage(url.searchParams.get('lang'));
  if (!url.searchParams.has('lang')) return;
  url.searchParams.delete('lang');
  history.replaceState(history.state, '', url);
}

/** Called once the page has loaded, so that a font which never comes holds nothing up. */
function loadFont() {
  const href = document.documentElement.dataset.font;
  if (href) document.head.append(create('link', { rel: 'stylesheet', href }));
}

document.addEventListener('DOMContentLoaded', () => {
  setState(blankState(DIFFICULTIES.easy));
  bindArena();
  bindButtons();
  bindCustom();
  bindDialogs();
  bindGame();
  bindGuards();
  bindKeyboard();
  bindMouse();
  bindNames();
  bindNotices();
  bindPreferences();
  bindRecords();
  bindReplay();
  bindTabs();
  bindTeach();
  bindTouch();
  bindWatch();
  createParticles();
  takeLanguageFromAddress();
  renderBoard();
  bindPlayers();
  startNavigation(SCREENS, resumeGame, closeDialog);
  bindUndo(takeGame);

  addEventListener('resize', refitBoard);
  document.fonts.addEventListener('loadingdone', refitBoard);
  byId('viewport').addEventListener('scroll', () => {
    showPanHints();
    if (isHuge()) renderBoard();
  });
});

addEventListener('load', loadFont);
addEventListener('pointerup', wakeAudio);
addEventListener('keydown', wakeAudio);
addEventListener('error', (event) => reportFailure(event.error));
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  reportFailure(event.reason);
});
