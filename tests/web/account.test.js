import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { startDaemon } from './support/daemon.js';
import { eventually, expectValue } from './support/game-page.js';
import { beginAs, makePlayer, QUICK_WINS, winAs } from './support/players.js';
import { browserSuite, daemon, openTab, PHONE, visit, WITHOUT_ACCOUNTS } from './support/session.js';

const storedId = async (game) => (await game.stored('mine_account'))?.accountId;
const cookiesOf = (game) => game.page.context().cookies();

async function answer(game, text) {
  await game.page.fill('#ask-field', text);
  await game.page.click('#ask-yes');
}

async function confirm(game, tool) {
  await game.pause();
  await game.page.click(tool);
  await game.pause();
  await game.page.click('#ask-yes');
}

/** Makes localStorage refuse every write, in each page that loads from now on. */
const fillStorage = (page) =>
  page.context().addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...entry) {
      if (this === localStorage) throw new DOMException('Full', 'QuotaExceededError');
      setItem.apply(this, entry);
    };
  });

/** As another tab would. */
const switchTo = (game, stored) =>
  game.page.evaluate((account) => {
    localStorage.setItem('mine_account', JSON.stringify(account));
    dispatchEvent(new StorageEvent('storage', { key: 'mine_account' }));
  }, stored);

browserSuite("the page's account", () => {
  it('is made with the first game, takes the old name, and outlives storage', async (t) => {
    const storage = {
      mine_settings: { player: 'Kim', rows: 9, cols: 9, mines: 10, noGuess: false, sound: false },
      mine_records: { easy: { time: 9, score: 1, date: '2025-01-01' } },
    };
    const game = await visit(t, { storage });
    const { accountId, player } = await game.serverState();
    assert.deepEqual([accountId, player], [await storedId(game), 'Kim']);
    for (const key in storage) assert.deepEqual(await game.stored(key), storage[key]);

    const cookie = async () => (await cookiesOf(game)).map((each) => [each.httpOnly, each.sameSite]);
    await expectValue(cookie, [[true, 'Strict']]);
    await game.page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
    await game.page.reload();
    assert.equal((await game.serverState()).accountId, accountId);
  });

  for (const locks of ['with', 'without']) {
    it(`is one for two tabs that open at once, ${locks} locks`, async (t) => {
      const made = [];
      let release;
      const held = new Promise((resolve) => (release = resolve));
      const prepare = async (page) => {
        const context = page.context();
        if (locks === 'without') await context.addInitScript(() => delete Navigator.prototype.locks);
        await context.route(/accounts$/, async (route) => {
          const response = await route.fetch();
          // The second reply waits until the first has been stored.
          const isSecond = made.push((await response.json()).accountId) > 1;
          await held;
          if (isSecond) await eventually(async () => assert.ok(await storedId(second)));
          await route.fulfill({ response });
        });
      };
      const first = await visit(t, { prepare });
      const second = await openTab(first);
      await expectValue(() => made.length, locks === 'with' ? 1 : 2);
      release();
      const exists = (accountId) => daemon.get('account', { accountId }).then(Boolean, () => false);
      await expectValue(() => Promise.all(made.map(exists)), locks === 'with' ? [true] : [true, false]);
      for (const tab of [first, second]) {
        await tab.page.click('#new-game');
        await expectValue(async () => (await tab.serverState()).accountId, made[0]);
      }
      assert.equal(made.length, locks === 'with' ? 1 : 2);
    });
  }

  it('is done without if it is refused, and a name that is taken is told of', async (t) => {
    await makePlayer('Taken');
    const json = { code: 'rate_limited', message: 'Slow down.' };
    const refuse = (route) => route.fulfill({ status: 429, headers: { 'Retry-After': '3600' }, json });
    const game = await visit(t, {
      storage: { mine_settings: { player: 'Taken', noGuess: true } },
      prepare: (page) => page.route(/accounts$/, refuse, { times: 1 }),
    });
    const { accountId, player } = await game.winByLogic();
    assert.deepEqual([accountId, player], [undefined, 'Taken']);
    await game.expectText('#place', 'Not on the leaderboard: the game began without your account.');
    await game.page.click('#restart');
    await game.expectText('#offers', /could not take the name “Taken”/);
    assert.ok((await game.serverState()).accountId);
  });

  it('moves by a link that asks first, and signs the other device out', async (t) => {
    const [ada, bob] = [await makePlayer('Ada'), await makePlayer('Bob')];
    const inPlay = await beginAs(ada);
    const desk = await visit(t, { storage: ada.storage, url: `${daemon.url}?player` });
    await desk.page.click('#move');
    const url = await desk.page.inputValue('#ask-field');
    const asked = [];
    const prepare = (page) => page.on('request', (request) => asked.push(request.url().split('#')[0]));
    const phone = await visit(t, { ...PHONE, storage: bob.storage, url, prepare });
    await phone.expectText('#ask-says', /^Sign in as “Ada”\? This device will leave “Bob”/);
    assert.ok((await phone.page.inputValue('#ask-field')).endsWith(`#${bob.token}`));
    assert.equal(await storedId(phone), bob.accountId);
    await phone.page.tap('#ask-yes');
    await phone.expectText('#watched', '👤 Ada');
    assert.doesNotMatch([...asked, phone.page.url()].join(), /msa_/);

    await phone.page.getByRole('button', { name: /Expert/ }).dblclick();
    await phone.expectToast(/goes on where you left it/);
    const { gameId, version } = await phone.serverState();
    assert.deepEqual([gameId, version], [inPlay.gameId, inPlay.version]);

    await phone.page.getByRole('link', { name: 'Profile' }).tap();
    await phone.page.tap('#signOthersOut');
    await phone.page.tap('#ask-yes');
    await phone.expectToast('🔒 Other devices are signed out.');
    await desk.press('Escape');
    await desk.page.click('#broadcast a');
    await desk.expectText('#offers', /This device was signed out/);
    assert.notEqual((await desk.serverState()).accountId, ada.accountId);
  });

  it('is renamed, exported and deleted by keyboard, in Korean', async (t) => {
    const [player] = [await makePlayer(), await makePlayer('임자')];
    const { watchId } = await winAs(player);
    const url = `${daemon.url}?player`;
    const game = await visit(t, { storage: player.storage, url, locale: 'ko-KR' });
    await game.page.press('#rename', 'Enter');
    await game.pause();
    for (const [name, fault] of [['임자', /이미 사용 중/], ['\u0410da', /문자 체계를 섞지/], ['<b>=1+1']]) {
      await game.page.fill('#ask-field', name);
      await game.press('Enter');
      if (fault) await game.expectText('#ask-fault', fault);
    }
    await game.expectText('#watched', '👤 <b>=1+1');
    assert.equal(await game.focused(), 'rename');

    await game.pause();
    const [download] = await Promise.all([
      game.page.waitForEvent('download'),
      game.page.press('#export', 'Enter'),
    ]);
    const text = readFileSync(await download.path(), 'utf8');
    const { account, games } = JSON.parse(text);
    assert.deepEqual([account.name, games.map((row) => row.watchId)], ['<b>=1+1', [watchId]]);
    assert.doesNotMatch(text, /msa_|gameId/);

    await game.page.press('#erase', 'Enter');
    assert.equal(await game.focused(), 'ask-no');
    await game.pause();
    await game.press('Shift+Tab', 'Enter');
    await game.expectText('#panel', /^계정이 없습니다/);
    await assert.rejects(player.api.get('account'), { code: 'unauthorized' });
    await expectValue(() => cookiesOf(game), []);
  });

  it('is read again by a page that returns from the back/forward cache', async (t) => {
    const [left, taken] = [await makePlayer('Left'), await makePlayer('Since')];
    const game = await visit(t, { storage: left.storage, url: `${daemon.url}?player` });
    await game.page.click('#erase');
    // The headless shell has no such cache. A page hears no more of its own writes than one in it.
    await game.page.evaluate((stored) => {
      localStorage.setItem('mine_account', JSON.stringify(stored));
      dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
    }, taken.storage.mine_account);
    await game.expectText('#watched', '👤 Since');
    assert.equal(await game.page.isVisible('#ask-dialog'), false);
    assert.equal(await storedId(game), taken.accountId);
  });

  it('is said to be deleted after a lost reply, but not after a change of token', async (t) => {
    const [gone, kept] = [await makePlayer('Gone'), await makePlayer('Kept')];
    const url = `${daemon.url}?player`;
    const askToErase = async ({ storage }) => {
      const game = await visit(t, { storage, url });
      await game.page.click('#erase');
      await game.pause();
      return game;
    };
    const [lost, outdated] = await Promise.all([gone, kept].map(askToErase));
    const lose = (route) => route.fetch().then(() => route.abort());
    await lost.page.route(/account$/, lose, { times: 1 });
    await lost.page.click('#ask-yes');
    await lost.expectText('#ask-fault', /cannot be reached/);
    await lost.page.click('#ask-yes');
    await lost.expectToast('🗑️ The account is deleted.');
    assert.equal(await lost.page.textContent('#offers'), '');

    await kept.api.get('account', {}, await kept.api.post('account/token'));
    await outdated.page.click('#ask-yes');
    await outdated.expectToast('⚠️ You are not signed in.');
  });

  it('is made where site data is blocked, and locks with it', async (t) => {
    const block = () => {
      const denied = new DOMException('Denied', 'SecurityError');
      navigator.locks.request = () => Promise.reject(denied);
      Object.defineProperty(window, 'localStorage', { get: () => null.denied });
    };
    const game = await visit(t, { prepare: (page) => page.addInitScript(block) });
    assert.ok((await game.serverState()).accountId);
  });

  it('outlives a reload though storage is too full to take it', async (t) => {
    const storage = { mine_account: { token: '' } };
    const game = await visit(t, { storage, url: `${daemon.url}?player` });
    await fillStorage(game.page);
    await game.page.goto(daemon.url);
    const { accountId } = await game.serverState();
    await expectValue(async () => (await cookiesOf(game)).length, 1);
    await game.page.evaluate(() => sessionStorage.clear());
    await game.page.reload();
    const { gameId, ...started } = await game.serverState();
    assert.equal(started.accountId, accountId);

    await game.page.reload();
    await game.pause();
    await game.click(4, 4);
    await expectValue(async () => (await daemon.get('state', { gameId })).version, 1);
  });

  it('owns a game that was untouched when it signed in, from the first click', async (t) => {
    const player = await makePlayer();
    const game = await visit(t);
    const { gameId } = await game.serverState();
    await switchTo(game, player.storage.mine_account);
    await game.pause();
    assert.equal((await game.serverState()).gameId, gameId, 'nothing is disturbed until then');
    await game.click(4, 4);
    await eventually(async () => {
      const { accountId, lastMove } = await game.serverState();
      assert.deepEqual([accountId, lastMove], [player.accountId, { action: 'dig', row: 4, col: 4 }]);
    });
  });

  it('owns a game whose slow start began before it signed in', async (t) => {
    const player = await makePlayer();
    const game = await visit(t);
    await game.serverState();
    const { arrived, release } = await game.hold(/start$/, 'reply');
    await game.press('r');
    await arrived;
    await switchTo(game, player.storage.mine_account);
    await game.click(4, 4);
    release();
    await game.expectText('#score', /^[1-9]/);
    const { accountId, version } = await game.serverState();
    assert.deepEqual([accountId, version], [player.accountId, 1]);
  });

  it('owns an untouched game from when it is shared, so that the link shows it', async (t) => {
    const player = await makePlayer();
    const game = await visit(t);
    await game.serverState();
    await switchTo(game, player.storage.mine_account);
    await game.page.click('#share');
    await game.page.waitForSelector('#share-dialog[open]');
    const watchId = new URL(await game.page.inputValue('#link')).searchParams.get('watch');
    await game.press('Escape');
    await game.click(4, 4);
    await game.expectText('#score', /^[1-9]/);
    const { accountId, version } = await daemon.get('state', { watchId });
    assert.deepEqual([accountId, version], [player.accountId, 1]);
  });

  it('is not renamed by a question that was about another', async (t) => {
    const [asked, other] = [await makePlayer('Asked'), await makePlayer('Other')];
    const game = await visit(t, { storage: asked.storage, url: `${daemon.url}?player` });
    await game.page.click('#rename');
    await game.pause();
    await asked.api.get('account', {}, await asked.api.post('account/token'));
    const stored = JSON.stringify(other.storage.mine_account);
    await game.page.evaluate((unheard) => localStorage.setItem('mine_account', unheard), stored);
    await answer(game, 'Meant');
    await game.expectText('#watched', '👤 Other');
    assert.equal(await game.page.isVisible('#ask-dialog'), false);
    assert.equal((await other.api.get('account')).name, 'Other');
  });

  it("is not renamed by the form for another's record", async (t) => {
    const other = await makePlayer('Bystander');
    const game = await visit(t, { storage: { mine_settings: { noGuess: true } } });
    await game.winByLogic();
    await game.page.fill('#player-name', 'Winner');
    await switchTo(game, other.storage.mine_account);
    await game.pause();
    await game.page.press('#player-name', 'Enter');
    await game.expectToast('⚠️ This record belongs to another account.');
    assert.equal((await other.api.get('account')).name, 'Bystander');
  });

  it('offers no link whose token has been renewed since', async (t) => {
    const { storage } = await makePlayer();
    const game = await visit(t, { storage, url: `${daemon.url}?player` });
    const { arrived, release } = await game.hold(/token$/);
    await confirm(game, '#signOthersOut');
    await arrived;
    await game.press('Escape');
    await game.pause();
    await game.page.click('#signOut');
    await game.page.waitForSelector('#ask-dialog');
    release();
    await game.expectToast('🔒 Other devices are signed out.');
    assert.equal(await game.page.isVisible('#ask-dialog'), false);
  });

  it('asks again about a sign-in if the account to be left has changed', async (t) => {
    const [next, since] = [await makePlayer('Next'), await makePlayer('Meanwhile')];
    const game = await visit(t, { url: `${daemon.url}?player#${next.token}` });
    await game.expectText('#ask-says', 'Sign in as “Next”?');
    await switchTo(game, since.storage.mine_account);
    await game.expectText('#ask-says', /^Sign in as “Next”\? This device will leave “Meanwhile”/);
    await game.pause();
    await game.page.click('#ask-yes');
    await game.expectText('#watched', '👤 Next');
    assert.equal(await game.page.isVisible('#ask-dialog'), false);
  });

  it('leaves the cookie at the next visit if a sign-out was cut short', async (t) => {
    const { storage } = await makePlayer();
    const game = await visit(t, { storage, url: `${daemon.url}?player` });
    await expectValue(async () => (await cookiesOf(game)).length, 1);
    await game.page.route(/cookie$/, () => {}, { times: 1 });
    await confirm(game, '#signOut');
    await game.expectText('#panel', /^You have no account/);
    assert.equal((await cookiesOf(game)).length, 1);
    await game.page.reload();
    await expectValue(() => cookiesOf(game), []);
  });

  it('is not undone by a slow reply about the account before it', async (t) => {
    const tools = [['#erase', 'DELETE', /account$/], ['#signOthersOut', 'POST', /token$/]];
    for (const [tool, method, path] of tools) {
      const [left, next] = [await makePlayer(), await makePlayer()];
      const game = await visit(t, { storage: left.storage, url: `${daemon.url}?player` });
      const { arrived, release } = await game.hold(path, 'reply', method);
      await confirm(game, tool);
      await arrived;
      await switchTo(game, next.storage.mine_account);
      release();
      await game.pause();
      assert.equal(await storedId(game), next.accountId, tool);
    }
  });

  it('with full storage, survives a renewal in another tab and can be left', async (t) => {
    const first = await visit(t, { prepare: fillStorage });
    const { accountId, gameId } = await first.serverState();
    await expectValue(async () => (await cookiesOf(first)).length, 1);
    const second = await openTab(first);
    await second.page.getByRole('link', { name: 'Profile' }).click();
    await confirm(second, '#signOthersOut');
    await second.expectToast('🔒 Other devices are signed out.');
    await first.page.click('#new-game');
    await eventually(async () => assert.notEqual((await first.serverState()).gameId, gameId));
    assert.equal((await first.serverState()).accountId, accountId);

    const leaveUnanswered = (route) => route.request().method() === 'DELETE' || route.fallback();
    await second.page.route(/cookie$/, leaveUnanswered);
    await confirm(second, '#signOut');
    await second.expectText('#panel', /^You have no account/);
  });

  it('is deleted from the address that names it', async (t) => {
    const { storage, accountId } = await makePlayer();
    const game = await visit(t, { storage, url: `${daemon.url}?player=${accountId}` });
    await confirm(game, '#erase');
    await game.expectText('#panel', /^You have no account/);
  });

  it('takes its list of challenges along when it is left', async (t) => {
    const host = await makePlayer('Lister');
    await host.api.post('challenges', { title: 'Private' });
    const game = await visit(t, { storage: host.storage, url: `${daemon.url}?race` });
    await game.expectText('.listed', /Private/);
    await switchTo(game, { token: '' });
    await expectValue(() => game.page.locator('.listed').count(), 0);
  });

  it("with --accounts admin comes only from the operator's code", async (t) => {
    const admin = 'an-admin-token-for-tests';
    const server = await startDaemon(...QUICK_WINS, '--accounts', 'admin', '--admin-token', admin);
    t.after(() => server.stop());
    const pupil = await makePlayer('Pupil', server, admin);
    const game = await visit(t, { server });
    assert.equal((await game.serverState()).accountId, undefined);
    await game.page.getByRole('link', { name: 'Profile' }).click();
    await game.page.click('#signIn');
    await answer(game, pupil.token.slice(0, -1));
    await game.expectText('#ask-fault', '⚠️ That link or code opens no account here.');
    await answer(game, ` ${pupil.token} `);
    await game.expectText('#ask-says', 'Sign in as “Pupil”?');
    await game.page.click('#ask-yes');
    await game.expectText('#watched', '👤 Pupil');
  });

  it('with --accounts off and --analysis off, neither is shown', async (t) => {
    const server = await startDaemon(...WITHOUT_ACCOUNTS, '--analysis', 'off');
    t.after(() => server.stop());
    const { storage } = await makePlayer();
    const game = await visit(t, { server, storage, url: `${server.url}?leaderboard` });
    await game.expectText('#note', 'This server has no accounts.');
    for (const id of ['#menu', '#chances']) assert.equal(await game.page.isVisible(id), false);
    assert.equal(await storedId(game), storage.mine_account.accountId);
  });
}, QUICK_WINS);
