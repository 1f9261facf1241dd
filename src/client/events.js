/** Reads server-sent events. EventSource sends no token, and does not say why it has failed. */

/** The server sends a heartbeat every 15 seconds. */
const SILENCE_MS = 40000;

/**
 * Yields each whole event, and ends when the stream ends or breaks.
 * @param {ReadableStreamDefaultReader<Uint8Array>} reader
 * @param {() => void} hangUp is called if the stream falls silent
 */
export async function* readEvents(reader, hangUp) {
  const decoder = new TextDecoder();
  for (let rest = ''; ; ) {
    const silence = setTimeout(hangUp, SILENCE_MS);
    const chunk = await reader.read().catch(() => null);
    clearTimeout(silence);
    if (!chunk?.value) return;
    const events = (rest + decoder.decode(chunk.value, { stream: true })).split('\n\n');
    rest = `${events.pop()}`;
    for (const event of events) {
      const [id, data] = [/(?:^|\n)id: (.*)/, /(?:^|\n)data: ([^\n]*)/].map(
        (field) => field.exec(event)?.[1],
      );
      if (data) yield { id, data };
    }
  }
}
