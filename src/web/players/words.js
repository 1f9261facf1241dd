/** The phrases of accounts, profiles and leaderboards. */
import { phrasebook } from '../scripts/language.js';

export const sayPlayers = phrasebook({
  en: {
    profile: '👤 Profile',
    rename: '✏️ Your name',
    nameShown: 'Others see this name on lists and on your profile.',
    nameOptional: 'Leave it empty to stay anonymous.',
    nameRule: 'Use 1 to 24 visible characters, and one alphabet in each word.',
    nameLost: '👤 Your account could not take the name “{0}”. Choose one in your profile.',
    signIn: '🔑 Sign in',
    paste: 'Paste a sign-in link or code.',
    badCode: 'That link or code opens no account here.',
    signInAs: 'Sign in as “{0}”?',
    leaving: 'This device will leave “{0}”. Keep this link to come back to it.',
    signedOut: '🔑 You were signed out on another device, or your account was deleted. You can play on.',
    noAccount: '⚠️ No account could be made just now.',
    unreachable: 'The server cannot be reached.',
  },
  ko: {
    profile: '👤 프로필',
    rename: '✏️ 내 이름',
    nameShown: '순위표와 프로필에 표시되는 이름입니다.',
    nameOptional: '비워 두면 익명으로 표시됩니다.',
    nameRule: '보이는 글자 1~24자로, 한 단어에는 한 가지 알파벳만 써주세요.',
    nameLost: '👤 계정에 “{0}” 이름을 쓸 수 없습니다. 프로필에서 이름을 정해주세요.',
    signIn: '🔑 로그인',
    paste: '로그인 링크나 코드를 붙여 넣으세요.',
    badCode: '이 링크나 코드에 맞는 계정이 없습니다.',
    signInAs: '“{0}” 계정으로 로그인할까요?',
    leaving: '이 기기는 “{0}” 계정에서 로그아웃됩니다. 돌아오려면 이 링크를 보관하세요.',
    signedOut: '🔑 다른 기기에서 로그아웃했거나 계정이 삭제되었습니다. 게임은 계속할 수 있습니다.',
    noAccount: '⚠️ 지금은 계정을 만들 수 없습니다.',
    unreachable: '서버에 연결할 수 없습니다.',
  },
});
