/** A program of someone else's, which has installed the packed client. */
import { Client, Game, Refusal, type Move } from 'minesweeperd-client';

/** Wins a no-guess game with the solver's help, and then makes one move too many. */
export async function play(url: string) {
  const client = new Client(url);
  const game = new Game(client, await client.start({ noGuess: true, ranked: false }));
  let moves: Move[] = [{ action: 'dig', row: 4, col: 4 }];
  while ((await game.play(...moves)).status === 'playing') {
    const { board, mines } = game.state;
    const { safe } = await client.post('analyze', { board, mines });
    moves = safe.map((cell) => ({ action: 'dig', ...cell }));
  }

  const replay = await client.get('replay', { watchId: game.state.watchId });
  const [row, col, symbol] = replay.moves[0].changes[0];
  const refusal = await game.play({ action: 'hint' }).catch((error) => error);
  return {
    status: replay.status,
    isConsistent: game.state.board[row][col] === symbol.trim(),
    refusal: refusal instanceof Refusal && refusal.code,
  };
}

/** Never called: the types have to refuse each of these. */
export async function mistakes(client: Client, game: Game) {
  // @ts-expect-error: no such route
  client.post('open', {});
  // @ts-expect-error: not with this method
  client.get('dig');
  // @ts-expect-error: no such field
  client.get('records', { limt: 5 });
  // @ts-expect-error: a dig needs a column
  game.play({ action: 'dig', row: 0 });
  // @ts-expect-error: no such field in the reply
  (await client.get('records')).entries;
  // @ts-expect-error: nor in an event
  for await (const event of client.events('events', {})) event.entries;
}
