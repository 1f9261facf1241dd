/** The API's types, by route. schema.d.ts is made from openapi.yaml, so a new route needs no line. */
import type { components, paths } from './schema.js';

export type Schemas = components['schemas'];
export type Problem = Schemas['Problem'];

/** After a hint it has `hint`, unless that reply was lost. */
export type State = Schemas['State'] & { hint?: Schemas['Hint'] };
export type OwnState = State & { gameId: string };

export type Move =
  | Schemas['Move']
  | { action: 'hint' | 'resign'; explain?: boolean; row?: never; col?: never; mark?: never };

type Method = 'get' | 'post' | 'delete';
type Routes = { [P in keyof paths as P extends `/api/game/${infer R}` ? R : never]: paths[P] };
type Operation<M extends Method, R> = R extends keyof Routes ? Routes[R][M] : never;
type Json<T> = T extends { content: { 'application/json': infer Body } } ? Body : unknown;
type Query<O> = O extends { parameters: { query?: infer Q } } ? NonNullable<Q> : unknown;
type Body<O> = O extends { requestBody?: infer B } ? Json<NonNullable<B>> : unknown;
type OrUnknown<T> = [T] extends [never] ? unknown : T;

/** What follows `/api/game/` in the routes that take this method. */
export type Route<M extends Method> = {
  [R in keyof Routes]: Routes[R][M] extends { responses: object } ? R : never;
}[keyof Routes];

/** The fields of the query and of the body, together. */
export type Fields<M extends Method, R> = OrUnknown<Query<Operation<M, R>>> &
  OrUnknown<Body<Operation<M, R>>>;

export type Reply<M extends Method, R> =
  Operation<M, R> extends { responses: { 200: infer Ok } } ? Json<Ok> : undefined;

/** The routes that send events. An event holds what the route beside its own gives. */
export type Stream = Extract<Route<'get'>, 'events' | `${string}/events`>;
export type Event<R> = R extends `${infer Subject}/events` ? Reply<'get', Subject> : State;
