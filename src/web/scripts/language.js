/** Chooses the language, and puts its phrases into the page. */
import { en } from '../languages/en.js';
import { ko } from '../languages/ko.js';
import { findAll } from './dom.js';
import { changeSettings, settings } from './storage.js';

/** @typedef {keyof typeof en} Phrase */
/** @typedef {keyof typeof LANGUAGES} Language */

export const LANGUAGES = { en, ko };

/** The server has written its own language into the page, as the last resort. */
export let language = /** @type {Language} */ (document.documentElement.lang);

/**
 * Returns a function that says one of these phrases in the chosen language.
 * @template {Record<string, string>} Phrases
 * @param {{en: Phrases} & Record<keyof typeof LANGUAGES, Record<keyof Phrases, string>>} books
 * @returns {(phrase: keyof Phrases, ...values: (string | number)[]) => string}
 */
export const phrasebook = (books) => (phrase, ...values) =>
  books[language][phrase].replace(/\{(\d)\}/g, (_, index) => `${values[index]}`);

export const say = phrasebook(LANGUAGES);

/** @type {Set<() => unknown>} */
const relabellers = new Set();

/**
 * Calls `relabel` whenever a language is chosen. Returns the function that ends this.
 * @param {() => unknown} relabel
 */
export function onLanguage(relabel) {
  relabellers.add(relabel);
  return () => relabellers.delete(relabel);
}

/** @param {readonly string[]} tags such as "ko-KR", the most wanted first */
const firstKnown = (tags) =>
  tags
    .map((tag) => /** @type {Language} */ (tag.toLowerCase().split('-')[0]))
    .find((tag) => Object.hasOwn(LANGUAGES, tag));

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
  for (const relabel of relabellers) relabel();
}
