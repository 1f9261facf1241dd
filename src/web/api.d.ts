/** The API's types as the page uses them. They all come from openapi.yaml, through the client. */
import type { Schemas, State as ServerState } from '../client/api.js';

export type { Move, OwnState, Schemas } from '../client/api.js';

export type Position = Schemas['Cell'];
export type Size = Pick<ServerState, 'rows' | 'cols' | 'mines'>;
export type Change = Schemas['Changes'][number];
export type Replay = Schemas['Replay'];

/** What the page makes up itself, before a reply or in the middle of a replay, has only these. */
type Always = 'status' | 'version' | 'opened' | 'hintsLeft' | 'elapsedMs' | 'board';

export type State = Size &
  Pick<ServerState, Always> &
  Partial<Omit<ServerState, 'score'>> & { score: number | null };
