/** Chooses the language, and puts its phrases into the page. */
import { en } from '../languages/en.js';
import { ko } from '../languages/ko.js';
import { findAll } from './dom.js';
import { changeSettings, settings } from './storage.js';

/** @typedef {keyof typeof en} Phrase */

/** @type {Record<string, typeof en>} */
export const LANGUAGES = { en, ko };

/** The server has written its own language into the page, as the last resort. */
export let language = document.documentElement.lang;

/**
 * @param {Phrase} phrase
 * @param {(string | number)[]} values
 */
export const say = (phrase, ...values) =>
  LANGUAGES[language][phrase].replace(/\{(\d)\}/g, (_, index) => `${values[index]}`);

/** @param {readonly string[]} tags such as "ko-KR", the most wanted first */
const firstKnown = (tags) =>
  tags.map((tag) => tag.toLowerCase().split('-')[0]).find((tag) => Object.hasOwn(LANGUAGES, tag));

/** @param {string | null} choice the player's, which is remembered */
export function chooseLanguage(choice) {
  const chosen = firstKnown([choice ?? '']);
  if (chosen) changeSettings({ language: chosen });
  language = firstKnown([settings.language, ...navigator.languages]) ?? language;

  document.documentElement.lang = language;
  document.title = `💣 ${say('name')}`;
  for (const element of findAll('[data-text]')) {
    element.textContent = say(/** @type {Phrase} */ (element.dataset.text));
  }
  for (const element of findAll('[data-label]')) {
    element.setAttribute('aria-label', say(/** @type {Phrase} */ (element.dataset.label)));
  }
}
