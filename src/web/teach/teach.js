/** Connects and labels the controls of review and practice. */
import { findAll, onClick, setText } from '../scripts/dom.js';
import { onLanguage, say } from '../scripts/language.js';
import { current } from '../scripts/state.js';
import { bindBoardFile } from './board-file.js';
import { askToPause, pauseGame } from './pause.js';
import { retryFrom } from './retry.js';
import { sayTeach } from './words.js';

/** @typedef {Parameters<typeof sayTeach>[0]} TeachPhrase */

function labelTeach() {
  for (const element of findAll('[data-teach]')) {
    const phrase = sayTeach(/** @type {TeachPhrase} */ (element.dataset.teach));
    if (element.matches('.round, select')) element.setAttribute('aria-label', (element.title = phrase));
    else element.textContent = phrase;
  }
  setText('pause', `⏸️ ${say('pause')}`);
  setText('accept-pause', say('unranked', say('pause')));
  setText('retry', say('unranked', sayTeach('retry')));
  for (const button of findAll('.undo')) button.textContent = say('unranked', say('undo'));
}

export function bindTeach() {
  onLanguage(labelTeach);
  onClick('pause', askToPause);
  onClick('accept-pause', pauseGame);
  for (const { id } of findAll('.undo')) onClick(id, () => retryFrom(current));
  bindBoardFile();
}
