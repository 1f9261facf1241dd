/** The page's client of the API, and what it says of failures. Its URLs are relative. */
import { Client, Refusal } from '../../client/client.js';
import { create, setPageClass, setText } from './dom.js';
import { language, onLanguage, say } from './language.js';
import { showOffer, showToast } from './notices.js';

/** @import { Wait } from '../../client/client.js' */

/** The window's event that has the game in play read again. */
export const CATCH_UP = 'catchup';

export const requestCatchUp = () => dispatchEvent(new Event(CATCH_UP));

/** @type {Wait | undefined} */
let outage;

/** @param {Wait} [wait] */
function showOutage(wait) {
  outage = wait;
  const phrase = wait?.reason === 'unreachable' ? 'offline' : 'waiting';
  setText('outage', wait?.problem ? `⏳ ${wait.problem.message}` : wait ? say(phrase) : '');
}

export const server = new Client('.', {
  patienceMs: Infinity,
  onWait(wait) {
    showOutage(wait);
    // A reply that was long on its way has told the wrong time.
    if (!wait) setTimeout(requestCatchUp);
  },
});

// Unlike the field `lang`, the header may name a language that the server lacks.
onLanguage(() => (server.language = `${language}, en;q=0.5`));
// The server's reason is in the old language, until the next try brings it in the new.
onLanguage(() => showOutage(outage && { reason: outage.reason }));

/**
 * What the server offers. It is empty until `featuresLoaded`, and if the server would not say.
 * @type {Partial<import('../api.js').Schemas['Features']>}
 */
export const features = {};

export const featuresLoaded = server.get('features').then(
  (reply) => {
    Object.assign(features, reply);
    setPageClass('no-analysis', !reply.analysis);
  },
  () => {},
);

/** @param {unknown} error */
const isAbort = (error) => error instanceof DOMException && error.name === 'AbortError';

/**
 * For a failure that leaves the page usable.
 * @param {unknown} error
 */
export function reportFailure(error) {
  if (error instanceof Refusal) showToast(`⚠️ ${error.problem.message}`);
  else if (!isAbort(error)) {
    showToast(say('failed'));
    console.error(error);
  }
}

/**
 * For a failure that leaves the screen stuck. Returns the function that withdraws the notice.
 * @param {unknown} error
 * @param {() => void} retry
 * @param {AbortSignal} signal withdraws it too
 */
export function offerRetry(error, retry, signal) {
  if (!(error instanceof Refusal)) throw error;
  const asked = language;
  const write = () => (language === asked ? `⚠️ ${error.problem.message}` : say('refused'));
  return showOffer(write, 'retry', retry, signal);
}

/**
 * Saves a file. A plain link would fail in silence.
 * @param {Promise<Blob>} download from server.download()
 * @param {string} name
 */
export async function saveFile(download, name) {
  const href = URL.createObjectURL(await download);
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
