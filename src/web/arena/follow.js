/** Keeps up with a race, and leaves a challenge that has been deleted. */
import { raiseGuard } from '../scripts/guard.js';
import { linkTo, navigate } from '../scripts/navigation.js';
import { server } from '../scripts/server.js';
import { followEvents, POLL_MS } from '../scripts/streams.js';
import { msUntil } from './clock.js';

/** @import { Challenge } from './standings.js' */

export const MOST_RACERS = 100;
/** A whole class may poll from one address, and its moves count against the same rate limit. */
const POLL_MS_PER_RACER = 100;
/** For how long after the close the stream waits for a rematch. */
const REMATCH_WAIT_MS = 60000;

/** @param {Challenge} race */
function pauseAfterRace({ status, closesAt, total }) {
  if (status === 'closed' && msUntil(closesAt) < -REMATCH_WAIT_MS) return 0;
  // A longer pause in the lobby would miss the countdown.
  return POLL_MS + (status === 'open' ? total * POLL_MS_PER_RACER : 0);
}

/**
 * @param {string} challengeId
 * @param {(race: Challenge) => void} onChange gets all the entrants, and no `you`
 * @param {AbortSignal} signal
 */
export function followRace(challengeId, onChange, signal) {
  const read = (/** @type {{signal: AbortSignal}} */ options) =>
    server.get('challenge', { challengeId, limit: MOST_RACERS }, { ...options, token: '' });
  const poll = { read, pauseAfter: pauseAfterRace };
  return followEvents('challenge/events', { challengeId }, poll, onChange, signal);
}

/**
 * Goes to the form for a new one. In the player's own game, a click meant for the race would dig.
 * @param {Challenge} challenge
 */
export function leaveDeleted({ race }) {
  navigate(linkTo({ [race ? 'race' : 'challenges']: '', deleted: '' }), true);
  raiseGuard('guard-board');
}
