/** Event streams. Over HTTP/1.1 all tabs share six connections, so a hidden tab holds none. */
import { onAbort } from '../../client/client.js';
import { server } from './server.js';

/** @import { Event, Fields, Stream } from '../../client/api.js' */

/**
 * Passes on each event while the tab is in sight, and resolves when there are no more.
 * @template {Stream} R
 * @param {R} route
 * @param {Fields<'get', R>} fields
 * @param {(event: Event<R>) => void} onEvent
 * @param {AbortSignal} signal
 */
export async function followEvents(route, fields, onEvent, signal) {
  for (;;) {
    signal.throwIfAborted();
    const spell = new AbortController();
    const endSpell = () => spell.abort();
    const callOff = onAbort(signal, endSpell);
    document.addEventListener('visibilitychange', endSpell, { signal: spell.signal });
    try {
      if (document.hidden) await new Promise((resolve) => onAbort(spell.signal, () => resolve(0)));
      for await (const event of server.events(route, fields, spell)) onEvent(event);
      return;
    } catch (error) {
      if (!spell.signal.aborted) throw error;
    } finally {
      callOff();
      endSpell();
    }
  }
}
