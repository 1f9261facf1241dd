/** A replay's guesses and mistakes: their marks over the slider, and the lesson at each. */
import { lightCells, overlay, panTo, renderBoard } from '../scripts/board.js';
import { byId, create, inputById, onClick } from '../scripts/dom.js';
import { toPercent } from '../scripts/format.js';
import { onLanguage, say } from '../scripts/language.js';
import { announce } from '../scripts/notices.js';
import { reportFailure } from '../scripts/server.js';
import { current } from '../scripts/state.js';
import { analyse } from '../scripts/verdict.js';
import { drawReview } from './review.js';
import { sayTeach } from './words.js';

/** @import { GradedMove, Review } from './review.js' */

/** @type {Review | undefined} */
let timelineReview;
/** @type {GradedMove[]} */
let markedMoves = [];
/**
 * The marked move that is about to be made on the board.
 * @type {GradedMove | undefined}
 */
let lesson;
/** Aborts the analysis of a lesson that has been left. */
let studying = new AbortController();

/** @param {GradedMove} move */
function writeLesson({ grade, action, row, col, risk, leastRisk, better, reason, because }) {
  const lines = [sayTeach(grade)];
  if (risk === null) return lines;
  const chance = say('chance', toPercent(risk));
  const describe = (/** @type {string} */ told) => say('cell', row + 1, col + 1, told);
  // A chord's own number has the colour of the proof, if it is part of that.
  lines.push(action === 'chord' ? describe(sayTeach('chord', chance)) : `⬜ ${describe(chance)}`);
  if (leastRisk || !better) return [...lines, sayTeach('least', toPercent(leastRisk ?? 0))];
  lines.push(sayTeach('better', better.row + 1, better.col + 1));
  if (reason) lines.push(sayTeach(reason === 'count' || !because?.length ? 'count' : 'because'));
  return lines;
}

function drawLesson() {
  const lines = lesson ? writeLesson(lesson).map((line) => create('p', {}, line)) : [];
  // The sum stays beneath a lesson, and holds the box at its height.
  byId('lesson').replaceChildren(drawReview(timelineReview), create('div', {}, ...lines));
  byId('lesson').classList.toggle('taught', Boolean(lesson));
}

/**
 * @param {number} length of the replay, in moves
 * @param {Review} [review] once it has arrived
 */
export function markTimeline(length, review) {
  timelineReview = review;
  markedMoves = review?.moves.filter(({ risk }) => risk) ?? [];
  byId('marks').replaceChildren();
  for (const { version, grade } of markedMoves) {
    const mark = create('i', { 'data-count': version - 1 }, sayTeach(grade).split(' ')[0]);
    mark.style.left = `${(100 * (version - 1)) / length}%`;
    byId('marks').append(mark);
  }
  inputById('previous-mark').disabled = inputById('next-mark').disabled = !markedMoves.length;
  drawLesson();
}

/**
 * Call when the board has been drawn as it stood after `count` moves.
 * @param {number} [count] none while the replay plays, or once it has gone
 */
export function showLesson(count = -1) {
  const move = markedMoves.find(({ version }) => version === count + 1);
  if (!move && !lesson) return;
  if (move !== lesson) {
    lesson = move;
    studying.abort();
    studying = new AbortController();
    overlay.chances = null;
    drawLesson();
    if (move) {
      announce(writeLesson(move).join('\n'));
      analyse(current, studying.signal).then((analysis) => {
        overlay.chances = analysis?.probabilities ?? null;
        renderBoard();
      }, reportFailure);
    }
  }
  if (move) {
    overlay.lights.clear();
    lightCells([move], 'latest');
    lightCells(move.because ?? [], 'because');
    if (move.better && !move.leastRisk) lightCells([move.better], 'safe');
    panTo(move);
  }
  renderBoard();
}

/** @param {(count: number) => void} pauseAt */
export function bindTimeline(pauseAt) {
  /** @param {1 | -1} direction past the last mark, it comes round to the first */
  const jump = (direction) => {
    const counts = markedMoves.map(({ version }) => version - 1);
    if (direction < 0) counts.reverse();
    const shown = Number(inputById('position').value);
    pauseAt(counts.find((count) => (count - shown) * direction > 0) ?? counts[0]);
  };
  onClick('previous-mark', () => jump(-1));
  onClick('next-mark', () => jump(1));
  byId('marks').addEventListener('click', ({ target }) => {
    const { count } = /** @type {HTMLElement} */ (target).dataset;
    if (count) pauseAt(Number(count));
  });
  onLanguage(drawLesson);
}
