/** What the browser remembers. The game still works where it refuses to, or the data is damaged. */

/** @typedef {'localStorage' | 'sessionStorage'} Area the second is this tab's alone */

const MOST_ENTRIES = 100;

/**
 * @param {string} key
 * @param {Area} area
 * @returns {Record<string, any>}
 */
export function loadObject(key, area = 'localStorage') {
  try {
    return { ...JSON.parse(window[area].getItem(key) ?? '{}') };
  } catch {
    return {};
  }
}

/**
 * A change to undefined removes an entry. So that nothing grows for ever, the oldest go too.
 * @param {string} key
 * @param {object} changes
 * @param {Area} area
 */
export function updateObject(key, changes, area = 'localStorage') {
  const entries = Object.entries({ ...loadObject(key, area), ...changes }).slice(-MOST_ENTRIES);
  try {
    window[area].setItem(key, JSON.stringify(Object.fromEntries(entries)));
  } catch {
    // Storage is blocked or full: the value lasts as long as the page.
  }
}

/** @param {string} key */
export function removeObject(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is blocked, and so holds nothing.
  }
}

export const settings = {
  language: '',
  player: '',
  rows: 9,
  cols: 9,
  mines: 10,
  noGuess: false,
  explain: false,
  questionMarks: true,
  sound: true,
  largeCells: false,
  highContrast: matchMedia('(prefers-contrast: more)').matches,
};

for (const [name, value] of Object.entries(loadObject('mine_settings'))) {
  if (typeof value === typeof Reflect.get(settings, name)) Reflect.set(settings, name, value);
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  updateObject('mine_settings', changes);
}
