/** The page as a player sees and works it. Every expectation waits until it holds. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 30000;

/**
 * Runs `check` until it stops throwing, and returns what it then returns.
 * @template T
 * @param {() => T | Promise<T>} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}

/**
 * A promise that fails the test, rather than hanging it, if it is never resolved.
 * @param {(resolve: (value?: any) => void) => unknown} begin
 */
export function waitFor(begin) {
  const late = new Error('What the test waits for did not happen.');
  const waiting = new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, late).unref();
    begin(resolve);
  });
  waiting.catch(() => {}); // Not every caller awaits it.
  return waiting;
}

/**
 * @param {() => unknown} read
 * @param {unknown} expected a value, or a pattern for one
 */
export const expectValue = (read, expected) =>
  eventually(async () => {
    if (expected instanceof RegExp) assert.match(await read(), expected);
    else assert.deepEqual(await read(), expected);
  });

export class GamePage {
  /** @type {string[]} */
  foreignRequests = [];

  /**
   * @param {import('playwright-core').Page} page
   * @param {import('./daemon.js').Daemon} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /** Toasts vanish by themselves, perhaps before a busy machine has looked. */
  recordToasts() {
    return this.page.addInitScript(() => {
      window.toastLog = [];
      new MutationObserver((changes) => {
        for (const node of changes.flatMap((change) => [...change.addedNodes])) {
          if (node.className === 'toast') window.toastLog.push(node.textContent);
        }
      }).observe(document, { childList: true, subtree: true });
    });
  }

  toasts() {
    return this.page.evaluate(() => window.toastLog);
  }

  /** Waits until the page shows a game, in its final font. */
  async settle() {
    const isSettled = () => {
      const isOver = !document.querySelector('#open-result').hidden;
      const isWatching = document.querySelector('#watched').textContent.length > 1;
      const hasFont = [...document.fonts].some(
        ({ family, status }) => family === 'Jua' && status === 'loaded',
      );
      return (
        (window.toastLog.length > 0 || isOver || isWatching) &&
        (hasFont ? document.fonts.status === 'loaded' : !document.documentElement.dataset.font)
      );
    };
    await expectValue(() => this.page.evaluate(isSettled), true);
  }

  /** @type {(row: number, col: number) => import('playwright-core').Locator} */
  cell = (row, col) => this.page.locator(`[role=gridcell][data-row="${row}"][data-col="${col}"]`);

  /** @type {(row: number, col: number) => Promise<{x: number, y: number}>} */
  centre = async (row, col) => {
    const { x, y, width, height } = await this.cell(row, col).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };

  /** @type {(row: number, col: number, button?: 'left' | 'right' | 'middle') => Promise<void>} */
  click = (row, col, button) => this.cell(row, col).click({ button });

  /** What the cells show, in the API's notation. */
  board() {
    return this.page.evaluate(() => {
      const symbols = { '🚩': 'F', '❓': '?', '❌': '!', '💣': '*', '💥': 'X' };
      const symbolOf = ({ textContent, classList }) =>
        symbols[textContent] ?? (classList.contains('open') ? textContent || '0' : '#');
      return [...document.querySelectorAll('[role=row]')].map((row) =>
        [...row.children].map(symbolOf).join(''),
      );
    });
  }

  /** @param {string} className returns "row,col" for each cell that has it */
  cellsWith(className) {
    return this.page.$$eval(`.cell.${className}`, (cells) =>
      cells.map(({ dataset }) => `${dataset.row},${dataset.col}`),
    );
  }

  /** @param {string} key */
  stored(key) {
    return this.page.evaluate((name) => JSON.parse(localStorage.getItem(name)), key);
  }

  /** The server's view of the game in play. */
  async serverState() {
    return eventually(async () => {
      const stored = await this.page.evaluate(() => sessionStorage.getItem('mine_game'));
      return this.server.get('state', { gameId: JSON.parse(stored).gameId });
    });
  }

  /**
   * @param {string} selector
   * @param {string} property
   */
  style(selector, property) {
    const read = (element, name) => getComputedStyle(element).getPropertyValue(name);
    return this.page.locator(selector).first().evaluate(read, property);
  }

  /** The id of the focused element, or "row,col" for a cell. */
  focused() {
    return this.page.evaluate(() => {
      const { id, dataset } = document.activeElement;
      return dataset.row ? `${dataset.row},${dataset.col}` : id;
    });
  }

  /** Waits until a dialog that has just opened, or what a closed one has left, takes input. */
  pause() {
    // waitForSelector() would come to look only twice a second.
    const isGuarded = () => document.documentElement.matches('[class*=guard-]');
    return expectValue(() => this.page.evaluate(isGuarded), false);
  }

  /** A headless tab is always in sight, so the page is told otherwise. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  }

  /** Whether an element is in the window, and is what a click on its middle would reach. */
  isInSight(selector) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  }

  /** The middle of an element, for input that does not wait until the page is ready for it. */
  async middleOf(selector) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /**
   * Holds back requests to these routes. `arrived` resolves with the first.
   * @param {RegExp} routes
   * @param {'request' | 'reply'} part that is held
   * @param {string} [method] leaves other methods alone
   */
  async hold(routes, part = 'request', method = undefined) {
    let release, arrive;
    const released = new Promise((resolve) => (release = resolve));
    const arrived = waitFor((resolve) => (arrive = resolve));
    await this.page.route(routes, async (route) => {
      if (method && route.request().method() !== method) return route.fallback();
      const response = part === 'reply' && (await route.fetch());
      arrive();
      await released;
      // The page may have gone by now.
      await (response ? route.fulfill({ response }) : route.continue()).catch(() => {});
    });
    return { arrived, release };
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string[]} board */
  expectBoard(board) {
    return expectValue(() => this.board(), board);
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async expectText(selector, text) {
    const element = this.page.locator(selector).filter({ visible: true });
    await expectValue(async () => (await element.innerText()).replace(/\s+/g, ' '), text);
  }

  /** @param {string | RegExp} text */
  expectToast(text) {
    const matches = (toast) => (text instanceof RegExp ? text.test(toast) : toast === text);
    return eventually(async () => {
      const toasts = await this.toasts();
      assert.ok(toasts.some(matches), `${text} is not among ${toasts.join(' | ')}`);
    });
  }

  /** Wins a no-guess game by the solver's advice on each position, which leaves it ranked. */
  async winByLogic() {
    const { gameId, mines } = await this.serverState();
    let safe = [{ row: 4, col: 4 }];
    for (let version = 0; ; ) {
      await this.page.evaluate((cells) => {
        for (const { row, col } of cells) {
          document.querySelector(`[data-row="${row}"][data-col="${col}"]`).click();
        }
      }, safe);
      version += safe.length;
      const state = await eventually(async () => {
        const latest = await this.server.get('state', { gameId });
        assert.ok(latest.version === version || latest.status === 'won');
        return latest;
      });
      await this.expectBoard(state.board);
      if (state.status === 'won') return state;
      ({ safe } = await this.server.post('analyze', { board: state.board, mines }));
    }
  }
}
