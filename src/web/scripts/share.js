/** Links to a game. They carry its watchId, which can only read. */
import { openDialog } from './dialogs.js';
import { inputById } from './dom.js';
import { say } from './language.js';
import { linkTo } from './navigation.js';
import { showToast } from './notices.js';
import { current } from './state.js';

/** @param {string} watchId */
export const watchLink = (watchId) => linkTo({ watch: watchId });

export function openShare() {
  if (!current.watchId) return;
  inputById('link').value = watchLink(current.watchId);
  openDialog('share-dialog');
}

/** @param {string} id of the field that shows it */
export async function copyLink(id = 'link') {
  const link = inputById(id);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    showToast(say('copied'));
  } catch {
    // Only pages served over HTTPS or from localhost have a clipboard.
    showToast(say(document.execCommand('copy') ? 'copied' : 'copyByHand'));
  }
}
