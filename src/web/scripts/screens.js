/** The screens that have links of their own. docs/web-client.md says how to add one. */
import { watchGame } from './watch.js';

/**
 * By the name in the address that opens each: `?watch=ID` calls watchGame(ID).
 * @type {import('./navigation.js').Screens}
 */
export const SCREENS = {
  watch: { show: watchGame },
};
