/** One dialog for every question about the account. */
import { Refusal, Unreachable } from '../../client/client.js';
import { closeDialog, openDialog } from '../scripts/dialogs.js';
import { byId, inputById, setText } from '../scripts/dom.js';
import { say } from '../scripts/language.js';
import { showToast } from '../scripts/notices.js';
import { account, ACCOUNT_CHANGED } from './account.js';
import { sayPlayers } from './words.js';

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} [yes] the button's text, if not the title
 * @property {string} [typed] what a field for the answer begins with
 * @property {string} [link] is shown, to be copied
 * @property {(answer: string) => unknown} [act] returns a string if it refuses the answer
 */

/** @param {unknown} error */
export function describeFailure(error) {
  if (error instanceof Unreachable) return sayPlayers('unreachable');
  if (error instanceof Refusal) return error.problem.message;
  throw error;
}

/**
 * Resolves when the dialog has closed, with whether `act` was done.
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function askPlayer({ title, text, yes = title, typed, link, act }) {
  const dialog = byId('ask-dialog');
  const field = inputById('ask-field');
  let isBusy = false;
  let isDone = false;
  let isOpen = true;
  openDialog('ask-dialog');
  setText('ask-title', title);
  setText('ask-says', text);
  setText('ask-yes', yes);
  setText('ask-fault', '');
  field.value = typed ?? link ?? '';
  field.hidden = (typed ?? link) === undefined;
  field.readOnly = Boolean(link);
  byId('ask-yes').hidden = !act;
  setText('ask-no', say(act ? 'cancel' : 'close'));
  byId('ask-copy').hidden = !link;
  if (typed !== undefined) field.focus();
  if (typed) field.select();

  dialog.onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    setText('ask-fault', '⏳');
    const fault = await (async () => act?.(field.value.trim()))().catch(describeFailure);
    isBusy = false;
    isDone = typeof fault !== 'string';
    if (isOpen && isDone) closeDialog();
    else if (isOpen) setText('ask-fault', `⚠️ ${fault}`);
    else if (!isDone) showToast(`⚠️ ${fault}`);
  };
  return new Promise((resolve) => {
    dialog.onclose = () => {
      isOpen = false;
      field.value = '';
      resolve(isDone);
    };
  });
}

/**
 * Withdraws the question if the account changes, since the answer would act on one that it did not
 * name. If it shows a link, a new token does that too: the link is then dead.
 * @param {Question} question
 */
export async function askAboutAccount(question) {
  const subject = () => (question.link ? account?.token : account?.accountId);
  const asked = subject();
  const asking = new AbortController();
  addEventListener(ACCOUNT_CHANGED, () => asked === subject() || closeDialog(), asking);
  const isDone = await askPlayer(question);
  asking.abort();
  return isDone;
}
