export { Client, Refusal, Unreachable } from './client.js';
export { Game } from './game.js';

/** @typedef {import('./api.js').Schemas} Schemas */
/** @typedef {import('./api.js').State} State */
/** @typedef {import('./api.js').Move} Move */
/** @typedef {import('./client.js').Wait} Wait */
