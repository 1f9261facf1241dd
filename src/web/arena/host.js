/** The form that makes a challenge or a race, and under it the player's challenges. */
import { account, ACCOUNT_CHANGED, withAccount } from '../players/account.js';
import { describeSize, DIFFICULTY_NAMES, difficultyOf } from '../scripts/difficulties.js';
import { create, inputById } from '../scripts/dom.js';
import { say } from '../scripts/language.js';
import { navigate, offsetIn } from '../scripts/navigation.js';
import { offerRetry, server } from '../scripts/server.js';
import { settings } from '../scripts/storage.js';
import { formatSpan } from './clock.js';
import {
  actAsEntrant, admitToArena, ARENA_PAGE_ROWS, assemble, drawAccountNeed, drawPaging, showLivePanel,
} from './panel.js';
import { challengeLink, describeBoards, nameChallenge } from './standings.js';
import { sayArena } from './words.js';

/** @import { Listed } from './standings.js' */

const MOST_CHALLENGE_CELLS = 2500;
/** In seconds. The second of each is the default. */
const RACE_SPANS = [180, 600, 1800];
const CHALLENGE_SPANS = [3600, 86400, 604800, 2592000];

/** @param {boolean} race */
function hostChallenge(race) {
  const { rows, cols, mines } = settings;
  const chosen = DIFFICULTY_NAMES[Number(inputById('host-board').value)];
  const fields = {
    ...(chosen ? { difficulty: chosen } : { rows, cols, mines }),
    noGuess: inputById('host-no-guess').checked,
    seconds: Number(inputById('host-span').value),
    title: inputById('host-title').value.trim() || undefined,
    race,
  };
  actAsEntrant(async (options) => {
    const made = await server.post('challenges', fields, options);
    try {
      if (race) await server.post('challenge/join', { challengeId: made.challengeId }, options);
    } finally {
      // The lobby offers to join again. The form would make a second race.
      if (!options.signal.aborted) navigate(challengeLink(made));
    }
  });
}

/**
 * @param {string} id
 * @param {[value: number, text: string][]} choices of which the second is chosen
 */
function drawChoice(id, choices) {
  const options = choices.map(([value, text]) => create('option', { value }, text));
  options[1].toggleAttribute('selected');
  return create('select', { id }, ...options);
}

/** @param {boolean} race */
function drawHostForm(race) {
  const boards = DIFFICULTY_NAMES.map((name) => say(name));
  // The size last played, so that Custom is where a size is typed here too.
  const isCustom = difficultyOf(settings) === 'custom';
  if (isCustom && settings.rows * settings.cols <= MOST_CHALLENGE_CELLS) {
    boards.push(describeSize(settings));
  }
  const spans = race ? RACE_SPANS : CHALLENGE_SPANS;
  const field = (/** @type {string} */ text, /** @type {Node} */ control) =>
    assemble('label', 'field', text, control);
  const noGuess = { id: 'host-no-guess', type: 'checkbox', role: 'switch', checked: '' };
  const form = create(
    'form',
    {},
    field(say('difficulty'), drawChoice('host-board', [...boards.entries()])),
    field(say('noGuess'), create('input', noGuess)),
    field(sayArena('openFor'), drawChoice('host-span', spans.map((n) => [n, formatSpan(n)]))),
    field(sayArena('title'), create('input', { id: 'host-title', type: 'text', maxlength: 64 })),
    create('button', { id: 'make', class: 'primary' }, sayArena('make')),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    hostChallenge(race);
  };
  return form;
}

/** @param {Listed} challenge */
const drawListed = (challenge) =>
  create(
    'a',
    { class: 'card listed', href: challengeLink(challenge) },
    nameChallenge(challenge),
    create('p', {}, `${sayArena(challenge.status)} · ${describeBoards(challenge)}`),
  );

/**
 * @param {boolean} race
 * @param {URLSearchParams} query
 */
export async function showHosting(race, query) {
  /** @type {{total: number, challenges: Listed[]}} */
  const none = { total: 0, challenges: [] };
  let list = none;
  const { signal, update } = showLivePanel(
    () => sayArena(race ? 'race' : 'invite'),
    () => [
      query.has('deleted') &&
        create('p', { id: 'deleted', role: 'alert' }, sayArena(race ? 'raceDeleted' : 'deleted')),
      drawAccountNeed(),
      drawHostForm(race),
      list.total && create('h2', {}, sayArena('mine')),
      ...list.challenges.map(drawListed),
      drawPaging(query, list.total),
    ],
  );
  const page = { limit: ARENA_PAGE_ROWS, offset: offsetIn(query) };
  const get = async () => (account ? server.get('challenges', page, { signal }) : none);
  const read = async () => {
    update();
    list = await withAccount(get);
    update();
  };
  const fail = (/** @type {unknown} */ error) =>
    offerRetry(error, () => showHosting(race, query), signal);
  await admitToArena(signal).then(read).catch(fail);
  addEventListener(ACCOUNT_CHANGED, () => read().catch(fail), { signal });
}
