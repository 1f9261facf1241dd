/** Event streams. Over HTTP/1.1 all tabs share six connections, so a hidden tab holds none. */
import { onAbort, Refusal, sleep } from '../../client/client.js';
import { server } from './server.js';

/** @import { Event, Fields, Stream } from '../../client/api.js' */

export const POLL_MS = 3000;

/**
 * Stands in for a stream that is down: a limit or a proxy may refuse streams alone.
 * @template T
 * @typedef {object} Poll
 * @property {(options: {signal: AbortSignal}) => Promise<T>} read gets what an event would tell
 * @property {(event: T) => number} pauseAfter in ms, or 0 if the stream would have ended by then
 */

/**
 * Passes on each event while the tab is in sight, and resolves when there are no more.
 * @template {Stream} R
 * @param {R} route
 * @param {Fields<'get', R>} fields
 * @param {Poll<Event<R>>} poll
 * @param {(event: Event<R>) => void} onEvent
 * @param {AbortSignal} signal
 */
export async function followEvents(route, fields, poll, onEvent, signal) {
  /** @param {AbortSignal} spell */
  const follow = (spell) => {
    let isLive = false;
    const listen = async () => {
      // Only a failure of the poll is an outage.
      const options = { signal: spell, isQuiet: true, onBreak: () => (isLive = false) };
      for await (const event of server.events(route, fields, options)) {
        isLive = true;
        onEvent(event);
      }
    };
    const standIn = async () => {
      for (let pause = POLL_MS; pause; ) {
        await sleep(pause, spell);
        const event = !isLive && (await poll.read({ signal: spell }));
        // A stream that has come back meanwhile has told something newer.
        if (!event || isLive) continue;
        onEvent(event);
        pause = poll.pauseAfter(event);
      }
    };
    const polling = standIn();
    const listening = listen().catch((error) => {
      // A 400 says that there is nothing to follow.
      if (error instanceof Refusal && error.problem.status !== 400) return polling;
      throw error;
    });
    return Promise.race([listening, polling]);
  };

  for (;;) {
    signal.throwIfAborted();
    const spell = new AbortController();
    const endSpell = () => spell.abort();
    const callOff = onAbort(signal, endSpell);
    document.addEventListener('visibilitychange', endSpell, { signal: spell.signal });
    try {
      if (document.hidden) await new Promise((resolve) => onAbort(spell.signal, () => resolve(0)));
      return await follow(spell.signal);
    } catch (error) {
      if (!spell.signal.aborted) throw error;
    } finally {
      callOff();
      endSpell();
    }
  }
}
