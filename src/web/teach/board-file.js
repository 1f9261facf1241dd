/** Plays a board that is opened as a file, dropped on the dialog, or pasted. */
import { startAsPlayer } from '../players/account.js';
import { activeDialog, openDialog } from '../scripts/dialogs.js';
import { byId, create, inputById, onClick, onSubmit, setText } from '../scripts/dom.js';
import { say } from '../scripts/language.js';
import { showToast } from '../scripts/notices.js';
import { startGame } from '../scripts/own-game.js';
import { server } from '../scripts/server.js';
import { sayTeach } from './words.js';

/** Over the server's limit, so that it refuses a longer file and never plays a part of one. */
const MOST_BYTES_SENT = 300000;

/** Aborts the request for a board that another has overtaken. */
let importing = new AbortController();

/**
 * A RAWVF file's events may run to megabytes, and the board comes before them.
 * @param {Blob} file
 */
async function withoutEvents(file) {
  const head = file.slice(0, MOST_BYTES_SENT);
  // One character to a byte. In UTF-16 every other byte is zero, and the cut must be even.
  const text = new TextDecoder('latin1').decode(await head.arrayBuffer());
  const lineEnd = text.search(new RegExp(`\n${[...' Events:'].join('\0?').trim()}`));
  return lineEnd < 0 ? head : head.slice(0, (lineEnd + 1) & ~1);
}

/** @param {Blob} [file] */
async function playFile(file) {
  if (!file) return;
  importing.abort();
  const { signal } = (importing = new AbortController());
  setText('board-says', say('loading'));
  try {
    const board = await withoutEvents(file);
    const state = await startAsPlayer((who) => server.import(board, who, { signal }));
    if (activeDialog?.id !== 'board-dialog') return;
    startGame({ look: state, open: async () => state });
    scrollTo(0, 0);
    showToast(`${state.message}`);
  } catch (error) {
    if (signal.aborted) return;
    // The server gives its reasons in English only, and ends some with advice for another client.
    const { message } = /** @type {Error} */ (error);
    const reason = create('span', { lang: 'en' }, message.replace(/ With curl,.*/, ''));
    byId('board-says').replaceChildren(`${sayTeach('refused')}\n`, reason);
  }
}

export function bindBoardFile() {
  const picker = inputById('board-file');
  onClick('open-board', () => {
    importing.abort();
    setText('board-says', '');
    openDialog('board-dialog');
  });
  onClick('choose-file', () => picker.click());
  picker.addEventListener('change', () => {
    playFile(picker.files?.[0]);
    // So that the same file can be chosen again, once it is mended.
    picker.value = '';
  });
  onSubmit('board-form', () => playFile(new Blob([inputById('board-text').value])));
  byId('board-dialog').addEventListener('dragover', (event) => event.preventDefault());
  byId('board-dialog').addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    playFile(file);
  });
}
