/** Connects the account to the page. */
import { onClick } from '../scripts/dom.js';
import { copyLink } from '../scripts/share.js';
import { bindAccount } from './account.js';
import { takeSignInLink } from './identity.js';

export function bindPlayers() {
  bindAccount();
  onClick('ask-copy', () => copyLink('ask-field'));
  addEventListener('hashchange', ({ newURL }) => takeSignInLink(newURL));
  takeSignInLink(location.href);
}
