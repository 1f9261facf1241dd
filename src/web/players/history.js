/** An account's games: those in play, a chart of times, and the list of those that have ended. */
import { describeDifficulty } from '../scripts/difficulties.js';
import { create, createButton } from '../scripts/dom.js';
import { formatTime } from '../scripts/format.js';
import { ignoreEcho } from '../scripts/guard.js';
import { say } from '../scripts/language.js';
import { linkTo, navigate } from '../scripts/navigation.js';
import { noteNotDealt, takeGame } from '../scripts/own-game.js';
import { tabGame } from '../scripts/tabs.js';
import { createChoice, createTable, formatDay, linkToReplay } from './panel.js';
import { sayPlayers } from './words.js';

/** @typedef {import('../api.js').Schemas['PlayedGame']} PlayedGame */

const WINS_CHARTED = 30;

/** @param {PlayedGame} played */
const describePlayed = ({ rows, cols, mines, noGuess, challengeId }) =>
  `${challengeId ? '🏁 ' : ''}${describeDifficulty({ rows, cols, mines, noGuess })}`;

/** @param {PlayedGame[]} games in play */
export function drawUnfinished(games) {
  const isOwnListed = games.some(({ gameId }) => gameId === tabGame().gameId);
  const buttons = games.flatMap((played) => {
    const { gameId, challengeId: challenge, watchId, startedAt } = played;
    const resume = () => {
      ignoreEcho();
      if (challenge) return navigate(linkTo({ challenge }));
      // It may be practice on another device, which nothing here can tell from a custom board.
      if (!played.ranked && !played.noGuess) noteNotDealt(played);
      takeGame(`${gameId}`, isOwnListed);
    };
    const text = `▶️ ${describePlayed(played)} · ${formatDay(startedAt)}`;
    return gameId ? [createButton(watchId, text, resume)] : [];
  });
  return buttons.length ? [create('h2', {}, sayPlayers('unfinished')), ...buttons] : [];
}

/**
 * A bar for each of the latest wins on one kind of board, the newest on the right.
 * @param {PlayedGame[]} games
 * @param {number} chosen which kind
 * @param {(chosen: number) => void} choose
 */
export function drawChart(games, chosen, choose) {
  const wins = games.filter(({ status, ranked }) => status === 'won' && ranked);
  const kinds = [...new Set(wins.map(describePlayed))];
  if (!kinds.length) return [];
  const times = wins
    .filter((win) => describePlayed(win) === (kinds[chosen] ?? kinds[0]))
    .slice(0, WINS_CHARTED)
    .map(({ timeMs = 0 }) => timeMs)
    .reverse();
  const [least, most] = [Math.min(...times), Math.max(...times)];
  const bars = times.map((ms) => {
    const bar = create('i', { class: ms === least ? 'best' : '', title: formatTime(ms) });
    bar.style.height = `${(100 * ms) / most}%`;
    return bar;
  });
  const options = kinds.map((kind, index) => [`${index}`, kind]);
  return [
    create('h2', {}, sayPlayers('latestWins'),
      createChoice('charted', say('difficulty'), options, `${chosen}`, (index) => choose(+index))),
    create('div', { id: 'chart', role: 'img', 'aria-label': times.map(formatTime).join(', ') }, ...bars),
    create('p', {}, sayPlayers('range', formatTime(least), formatTime(most))),
  ];
}

/** @param {PlayedGame[]} games that have ended */
export function drawHistory(games) {
  const rows = games.map((played) => {
    const { challengeId: challenge, status, progress, hintsUsed = 0 } = played;
    const kind = describePlayed(played);
    return [
      challenge ? create('a', { href: linkTo({ challenge }) }, kind) : kind,
      status === 'won' ? sayPlayers('won') + '💡'.repeat(hintsUsed) : sayPlayers('lost', `${progress}`),
      linkToReplay(played),
      formatDay(played.startedAt),
    ];
  });
  const headings = [say('difficulty'), sayPlayers('outcome'), say('time'), sayPlayers('date')];
  return [
    create('h2', {}, sayPlayers('history')),
    rows.length ? createTable(headings, rows) : create('p', {}, say('noRecord')),
  ];
}
