/** What the browser remembers. The game still works where it refuses to, or the data is damaged. */

/**
 * @param {string} key
 * @returns {Record<string, any>}
 */
export function loadObject(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? '{}') };
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} changes
 */
export function updateObject(key, changes) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...loadObject(key), ...changes }));
  } catch {
    // Storage is blocked or full: the value lasts as long as the page.
  }
}

const DEFAULT_SETTINGS = {
  language: '',
  player: '',
  rows: 9,
  cols: 9,
  mines: 10,
  noGuess: false,
  explain: false,
  sound: true,
  largeCells: false,
  highContrast: matchMedia('(prefers-contrast: more)').matches,
};

export const settings = { ...DEFAULT_SETTINGS };

for (const [name, value] of Object.entries(loadObject('mine_settings'))) {
  if (typeof value === typeof Reflect.get(settings, name)) Reflect.set(settings, name, value);
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  updateObject('mine_settings', changes);
}
