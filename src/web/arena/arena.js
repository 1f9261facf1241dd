/** Connects the daily, challenges and races to the page. */
import { hasAccounts } from '../players/account.js';
import { byId, onClick, setText } from '../scripts/dom.js';
import { onLanguage } from '../scripts/language.js';
import { featuresLoaded } from '../scripts/server.js';
import { leaveAttempt } from './attempt.js';
import { sayArena } from './words.js';

export async function bindArena() {
  onClick('go-on', () => leaveAttempt());
  onLanguage(() => setText('open-daily', sayArena('daily')));
  await featuresLoaded;
  byId('open-daily').hidden = !hasAccounts();
}
