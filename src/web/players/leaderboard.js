/** The leaderboards, at ?leaderboard=DIFFICULTY, with noGuess, period, and offset or around. */
import { DIFFICULTY_NAMES, difficultyOf } from '../scripts/difficulties.js';
import { create, createButton } from '../scripts/dom.js';
import { say } from '../scripts/language.js';
import { linkTo, offsetIn, setAddress } from '../scripts/navigation.js';
import { announce } from '../scripts/notices.js';
import { server } from '../scripts/server.js';
import { settings } from '../scripts/storage.js';
import { account } from './account.js';
import { nameOfPlayer } from './identity.js';
import {
  createBadge, createChoice, createTable, formatDay, linkToReplay, showReading,
} from './panel.js';
import { PERIODS, sayPlayers } from './words.js';

/** @typedef {import('../api.js').Schemas['Leaderboard']} Leaderboard */

const ENTRIES_PER_PAGE = 10;

/** @param {Leaderboard} page */
const describeRanks = ({ offset, entries, total }) =>
  entries.length ? `${offset + 1}–${offset + entries.length} / ${total}` : say('noRecord');

/**
 * The player's own row is added, at the end, if it is on another page.
 * @param {Leaderboard} page
 * @param {() => void} findMe
 */
function drawEntries({ entries, you }, findMe) {
  const isElsewhere = you && !entries.some(({ rank }) => rank === you.rank);
  const listed = isElsewhere ? [...entries, you] : entries;
  const rows = listed.map((entry) => [
    entry === you ? createButton('find-me', `${entry.rank}`, findMe) : `${entry.rank}`,
    create('a', { href: linkTo({ player: entry.accountId }) },
      entry.verified ? createBadge('verified') : '', nameOfPlayer(entry)),
    linkToReplay(entry),
    formatDay(entry.date),
  ]);
  const headings = [sayPlayers('place'), sayPlayers('player'), say('time'), sayPlayers('date')];
  const table = createTable(headings, rows, 1);
  const ownRow = you && table.children[1 + listed.findIndex(({ rank }) => rank === you.rank)];
  ownRow?.setAttribute('class', 'you');
  ownRow?.setAttribute('aria-current', 'true');
  return rows.length ? table : '';
}

/**
 * @param {string} name of a difficulty; by default, that of the last game
 * @param {URLSearchParams} query
 */
export function showLeaderboard(name, query) {
  const view = {
    difficulty: DIFFICULTY_NAMES.find((each) => each === (name || difficultyOf(settings))) ?? 'easy',
    noGuess: name ? query.get('noGuess') === 'true' : settings.noGuess,
    period: PERIODS.find((each) => each === query.get('period')) ?? 'all',
    offset: offsetIn(query),
  };
  let isAroundMe = query.has('around');

  /** @param {AbortSignal} signal */
  const read = async (signal) => {
    const where = isAroundMe && account ? { around: account.accountId, offset: undefined } : {};
    const page = await server.get('leaderboard', { ...view, ...where }, { signal });
    const { difficulty: leaderboard, noGuess, period } = view;
    view.offset = page.offset;
    setAddress(linkTo({ leaderboard, noGuess: `${noGuess}`, period, offset: `${page.offset}` }), true);
    announce(describeRanks(page));
    return page;
  };

  /** @param {object} changes none, for the page that holds the player's row */
  const turnTo = (changes) => {
    isAroundMe = !Object.keys(changes).length;
    Object.assign(view, { offset: 0 }, changes);
    reload();
  };

  /** @param {Leaderboard} page */
  const draw = (page) => {
    /** @type {(id: 'previousPage' | 'nextPage', symbol: string, step: number) => HTMLElement} */
    const createPager = (id, symbol, step) => {
      const canTurn = () => (step < 0 ? view.offset > 0 : view.offset + step < page.total);
      const turn = () => canTurn() && turnTo({ offset: Math.max(0, view.offset + step) });
      const button = createButton(id, symbol, turn);
      button.setAttribute('aria-label', sayPlayers(id));
      // A button that is disabled outright would drop the focus.
      button.setAttribute('aria-disabled', `${!canTurn()}`);
      return button;
    };
    const noGuess = create('input', { id: 'board-no-guess', type: 'checkbox', role: 'switch' });
    noGuess.toggleAttribute('checked', view.noGuess);
    noGuess.onchange = () => turnTo({ noGuess: !view.noGuess });
    const difficulties = DIFFICULTY_NAMES.map((each) => [each, say(each)]);
    const periods = PERIODS.map((each) => [each, sayPlayers(each)]);
    return [
      create('div', { class: 'spread menus' },
        createChoice('board-difficulty', say('difficulty'), difficulties, view.difficulty,
          (difficulty) => turnTo({ difficulty })),
        createChoice('period', sayPlayers('period'), periods, view.period,
          (period) => turnTo({ period })),
        create('label', { class: 'field' }, say('noGuess'), noGuess)),
      create('div', { class: 'spread' },
        createPager('previousPage', '‹', -ENTRIES_PER_PAGE),
        describeRanks(page),
        createPager('nextPage', '›', ENTRIES_PER_PAGE)),
      drawEntries(page, () => turnTo({})),
      page.you ? '' : create('p', {}, sayPlayers('notListed')),
    ];
  };
  const { reload } = showReading(() => sayPlayers('leaderboard'), read, draw);
}
