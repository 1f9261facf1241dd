/** Figures as the player reads them. */
import { say } from './language.js';

/** @param {number} value */
const twoDigits = (value) => `${value}`.padStart(2, '0');

/** @param {number} total whole seconds */
export const formatClock = (total) =>
  `${twoDigits(Math.floor(total / 60))}:${twoDigits(total % 60)}`;

/** @param {number} ms */
export const formatTime = (ms) =>
  `${formatClock(Math.floor(ms / 1000))}.${twoDigits(Math.floor((ms % 1000) / 10))}`;

/** @param {string} text whose words are to stay on one line */
export const keepTogether = (text) => text.replaceAll(' ', '\xa0');

/**
 * For a screen reader. A part that has its own end mark gets no full stop.
 * @param {string[]} parts of which the empty ones are left out
 */
export const joinSentences = (parts) =>
  parts.filter(Boolean).join('\n').replace(/([^.!?])\n/g, '$1. ').replaceAll('\n', ' ');

/**
 * A whole percentage, which is 0 or 100 only for a certainty.
 * @param {number} probability
 */
export const toPercent = (probability) =>
  probability % 1 ? Math.min(99, Math.max(1, Math.round(probability * 100))) : probability * 100;

/**
 * The figures by which experts compare games, as pairs of name and value.
 * @param {import('../api.js').State} state
 */
export function formatStats({ stats, status }) {
  if (!stats) return [];
  return [
    ['3BV', status === 'won' ? `${stats.bbbv}` : `${stats.bbbvSolved} / ${stats.bbbv}`],
    ['3BV/s', stats.bbbvPerSecond?.toFixed(2) ?? '–'],
    [say('efficiency'), `${Math.round(stats.efficiency * 100)}%`],
    [say('usefulClicks'), `${stats.usefulClicks} / ${stats.clicks}`],
    [say('flagless'), say(stats.flagless ? 'yes' : 'no')],
  ];
}

/** @param {import('../api.js').State} state of a game that has ended */
export const endingOf = ({ status, lastMove }) =>
  status === 'won' ? 'won' : lastMove?.action === 'resign' ? 'resigned' : 'lost';
