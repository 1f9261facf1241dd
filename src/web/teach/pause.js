/** The pause. Its dialog is opaque, and so hides the board. */
import { isRefusal } from '../../client/client.js';
import { closeDialog, openDialog } from '../scripts/dialogs.js';
import { byId, setText } from '../scripts/dom.js';
import { stopClock } from '../scripts/game.js';
import { say } from '../scripts/language.js';
import { requireStart } from '../scripts/moves.js';
import { reportFailure } from '../scripts/server.js';
import { current } from '../scripts/state.js';
import { sayTeach } from './words.js';

export async function pauseGame() {
  setText('pause-says', current.paused ? sayTeach('paused') : say('waiting'));
  openDialog('pause-dialog');
  const pausing = new AbortController();
  byId('pause-dialog').onclose = () => pausing.abort();
  try {
    await stopClock(pausing.signal);
    setText('pause-says', sayTeach('paused'));
  } catch (error) {
    if (!pausing.signal.aborted) closeDialog();
    if (!isRefusal(error, 'game_over')) reportFailure(error);
  }
}

export function askToPause() {
  if (current.challengeId || !requireStart() || !current.gameId) return;
  if (current.ranked) openDialog('unrank-dialog');
  else pauseGame();
}
