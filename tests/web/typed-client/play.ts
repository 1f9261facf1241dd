/** A frontend of someone else's, which knows the API only through types made from openapi.yaml. */
import createClient from 'openapi-fetch';
import type { components, paths } from './schema.js';

/** Wins a no-guess game with the solver's help, and then makes one move too many. */
export async function play(baseUrl: string) {
  const api = createClient<paths>({ baseUrl });
  const imported = await api.POST('/api/game/import', { body: '*..\n...\n' });
  if (imported.error) throw new Error(imported.error.detail);
  const started = await api.POST('/api/game/start', { body: { noGuess: true, ranked: false } });
  if (started.error) throw new Error(started.error.detail);
  const { gameId, watchId, board } = started.data;
  if (!watchId || !board) throw new Error('no Minesweeper game');

  let cell = { row: 4, col: 4 };
  for (;;) {
    const { data: state, error } = await api.POST('/api/game/dig', { body: { gameId, ...cell } });
    if (error) throw new Error(error.detail);
    if (state.status !== 'playing') {
      const late = await api.POST('/api/game/hint', { body: { gameId } });
      return { status: state.status, opened: state.opened, refusal: late.error?.code };
    }
    const { data: analysis } = await api.POST('/api/game/analyze', { body: { gameId } });
    if (!analysis?.best) throw new Error('no advice');
    cell = { row: analysis.best.row, col: analysis.best.col };
  }
}

/** Never called: these have to compile. */
export async function ordinaryCode(api: ReturnType<typeof createClient<paths>>, gameId: string) {
  const { data: state } = await api.GET('/api/game/state', { params: { query: { gameId } } });
  const body = { gameId, row: 0, col: 0, view: 'changes' } as const;
  const { data } = await api.POST('/api/game/dig', { body });
  // openapi-fetch turns every tuple into a list.
  const changes = data?.changes as components['schemas']['Changes'] | undefined;
  return changes?.map(([row, col, symbol]) => state?.board?.[row][col] === symbol.trim());
}

/** Never called: the types have to refuse each of these. */
export function mistakes(api: ReturnType<typeof createClient<paths>>) {
  // @ts-expect-error: no such route
  api.POST('/api/game/open', {});
  // @ts-expect-error: a dig needs a column
  api.POST('/api/game/dig', { body: { gameId: '', row: 0 } });
}
