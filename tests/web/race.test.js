import assert from 'node:assert/strict';
import { it } from 'node:test';
import axe from 'axe-core';
import {
  expectAttempt, hitMine, leaveResult, makeEntrant, namesIn, visitAs, winAttempt,
} from './support/arena.js';
import { eventually, expectValue } from './support/game-page.js';
import { ADMIN_TOKEN, makePlayer, QUICK_WINS } from './support/players.js';
import { browserSuite, PHONE } from './support/session.js';

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** For `prepare`: the device's clock is an hour fast. */
const setWrongClock = (page) =>
  page.addInitScript(() => {
    const { now } = Date;
    Date.now = () => now() + 3600000;
  });

async function expectAccessible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run('#page', { preload: false }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

const frameOf = ({ page }) => page.locator('#frame').boundingBox();

browserSuite('a race', () => {
  it('says that a full server takes no entrant, and takes another click', async (t) => {
    const ann = await makeEntrant('Eager');
    const { challengeId } = await ann.api.post('challenges', { race: true });
    const host = await visitAs(t, ann, `?challenge=${challengeId}`);
    const json = { status: 503, code: 'server_full', message: 'No room.' };
    const full = (route) => route.fulfill({ status: 503, headers: { 'Retry-After': '60' }, json });
    await host.page.route(/join$/, full, { times: 1 });
    await host.page.click('#join');
    await host.expectToast('⚠️ No room.');
    await host.pause();
    await host.page.click('#join');
    await host.page.waitForSelector('#leave');
  });

  it('takes a host who could not join to its lobby, so that no second one is made', async (t) => {
    const ann = await makeEntrant('Hasty');
    const host = await visitAs(t, ann, '?race');
    const json = { status: 503, code: 'server_full', message: 'No room.' };
    const full = (route) => route.fulfill({ status: 503, headers: { 'Retry-After': '60' }, json });
    await host.page.route(/join$/, full, { times: 1 });
    await host.page.click('#make');
    await host.expectToast('⚠️ No room.');
    assert.equal(await host.page.locator('#make').count(), 0);
    await host.pause();
    await host.page.click('#join');
    await host.page.waitForSelector('#leave');
    assert.equal((await ann.api.get('challenges')).total, 1);
  });

  it('tells a host who was signed out between making and joining', async (t) => {
    const ann = await makeEntrant('Erased');
    const host = await visitAs(t, ann, '?race');
    await host.page.route(/join$/, async (route) => {
      await ann.api.delete('account');
      await route.continue();
    });
    await host.page.click('#make');
    await host.page.getByText('You are watching').waitFor();
    await host.expectText('#notices', /This device was signed out/);
    assert.doesNotMatch(`${await host.toasts()}`, /⚠️/);
  });

  it('does not pull back a host who has left while it was being joined', async (t) => {
    const host = await visitAs(t, await makeEntrant('Gone'), '?race');
    const { arrived } = await host.hold(/join$/);
    await host.page.click('#make');
    await arrived;
    await host.page.click('#broadcast a');
    await host.serverState();
    assert.equal(new URL(host.page.url()).search, '');
  });

  it('goes from the lobby, through a reload and an outage, to the podium and a rematch', async (t) => {
    const [ann, bob, cat, late] = await Promise.all(
      ['Ann', 'Bob', 'Cat', 'Late'].map((name) => makeEntrant(name)),
    );
    const host = await visitAs(t, ann, '?race');
    await host.page.selectOption('#host-board', { label: '😊 Easy' });
    await host.page.click('#make');
    const link = new URL(await host.page.inputValue('#invitation'));
    const challengeId = link.searchParams.get('challenge');
    const guest = await visitAs(t, bob, link.search, { ...PHONE, prepare: setWrongClock });
    await guest.page.tap('#join');
    await guest.page.waitForSelector('#leave');
    await cat.api.post('challenge/join', { challengeId });
    await host.expectText('#arena h2', 'Not started · Players: 3');
    assert.equal(await guest.page.locator('#start-race, .lanes button').count(), 0);
    await expectAccessible(host);

    await host.page.evaluate(() => {
      new MutationObserver(() => {
        window.firstCount ??= document.querySelector('.racing #countdown')?.textContent;
        window.firstSpoken ??= document.querySelector('.racing #announcer')?.textContent;
      }).observe(document.documentElement, { attributes: true });
    });
    await host.page.click('#start-race');
    await guest.expectText('#countdown', /^[1-5]$/);
    const placed = [await frameOf(host), await frameOf(guest)];
    const state = await expectAttempt(guest, bob, challengeId);
    await expectAttempt(host, ann, challengeId);
    const [shown, spoken] = await host.page.evaluate(() => [window.firstCount, window.firstSpoken]);
    assert.match(shown, /^[1-5]$/);
    assert.equal(spoken, shown);
    await host.page.goto('about:blank');

    const watcher = await visitAs(t, late, link.search, PROJECTOR);
    await watcher.expectText('#arena', /You are watching/);
    assert.equal(await watcher.page.isVisible('#board'), false);
    assert.ok(parseFloat(await watcher.style('.lanes bdi', 'font-size')) >= 30);

    await guest.page.reload();
    await guest.expectBoard(state.board);
    await guest.page.context().setOffline(true);
    await winAttempt(cat, challengeId);
    await guest.page.context().setOffline(false);
    await expectValue(async () => (await namesIn(guest, '#rivals'))[0], cat.name);
    await guest.expectText('#announcer', new RegExp(`^${cat.name} 🎉`));
    await watcher.expectText('.lanes li:first-child', new RegExp(`^1 ${cat.name} 🎉`));
    await host.page.goBack();
    const hosts = await expectAttempt(host, ann, challengeId);
    assert.deepEqual([await frameOf(host), await frameOf(guest)], placed);
    await expectAccessible(guest);

    await hitMine(guest, bob, state);
    await leaveResult(guest);
    await hitMine(host, ann, hosts);
    await leaveResult(host);
    for (const game of [host, guest, watcher]) {
      await game.expectText('#podium li:first-child', new RegExp(`^🥇 ${cat.name} 🎉`));
      await expectValue(() => game.page.locator('.lanes a').count(), 3);
    }
    await expectAccessible(watcher);
    assert.equal(await watcher.page.isVisible('#rematch'), false);

    await guest.page.tap('#rematch');
    await guest.page.waitForSelector('#start-race');
    await watcher.page.getByRole('button', { name: '🔁 Join the rematch' }).click();
    await host.page.click('#rematch');
    await guest.expectText('#arena h2', 'Not started · Players: 3');
    await host.page.waitForSelector('#leave');
    await host.page.goBack();
    await host.page.getByRole('link', { name: `🎬 Replay: ${cat.name}` }).click();
    await host.page.waitForSelector('#player:not([hidden])');
  });

  it('keeps the focus as the lobby fills, lets go while hidden, and removes for good', async (t) => {
    const [ann, bob, cat] = await Promise.all(['Ann', 'Bob', 'Cat'].map((name) => makeEntrant(name)));
    const { challengeId } = await ann.api.post('challenges', { race: true, difficulty: 'easy' });
    const host = await visitAs(t, ann, `?challenge=${challengeId}`);
    await host.page.waitForSelector('#start-race:disabled');
    const guest = await visitAs(t, bob, `?challenge=${challengeId}`, { locale: 'ko-KR' });
    await guest.page.click('#join');
    await host.page.focus('#join');
    await cat.api.post('challenge/join', { challengeId });
    await host.expectText('#arena h2', /Players: 2/);
    assert.equal(await host.focused(), 'join');

    const hungUp = guest.page.waitForEvent('requestfailed', (request) => /events/.test(request.url()));
    await guest.setHidden(true);
    await hungUp;
    await host.page.getByRole('button', { name: `Remove ${bob.name}` }).click();
    await host.page.click('#ask-yes');
    await expectValue(() => namesIn(host), [cat.name]);
    await guest.setHidden(false);
    await guest.expectToast('이 레이스의 참가자에서 빠졌습니다.');
    await guest.page.click('#join');
    await guest.expectToast(/^⚠️ .*[가-힣]/);
  });

  it('has room for the widest name, in its question and in a toast', async (t) => {
    const [host, wide] = [await makeEntrant('Ann'), await makePlayer('W'.repeat(24))];
    const { challengeId } = await host.api.post('challenges', { race: true });
    await wide.api.post('challenge/join', { challengeId });
    const viewport = { width: 320, height: 568 };
    const game = await visitAs(t, host, `?challenge=${challengeId}`, { viewport });
    const spill = (box) => box.scrollWidth - box.clientWidth;
    await game.page.click('.lanes button');
    assert.equal(await game.page.$eval('#ask-dialog .modal', spill), 0);
    await game.page.evaluate((name) => {
      const toast = Object.assign(document.createElement('p'), { className: 'toast' });
      document.querySelector('#toasts').appendChild(toast).append(name);
    }, wide.name);
    assert.equal(await game.page.$eval('#toasts .toast', spill), 0);
  });

  it('shows no results if it closed before its start', async (t) => {
    const [ann, bob] = await Promise.all(['Ann', 'Bob'].map((name) => makeEntrant(name)));
    const { challengeId } = await ann.api.post('challenges', { race: true });
    await bob.api.post('challenge/join', { challengeId });
    await ann.api.delete('account');
    const game = await visitAs(t, bob, `?challenge=${challengeId}`);
    await game.expectText('#arena h2', 'Closed · Players: 1');
    await game.expectText('.lanes li', `${bob.name} (you)`);
  });

  it('takes a racer who is removed away from the board', async (t) => {
    const [ann, bob] = await Promise.all(['Ann', 'Bob'].map((name) => makeEntrant(name)));
    const { challengeId } = await ann.api.post('challenges', { race: true });
    for (const { api } of [ann, bob]) await api.post('challenge/join', { challengeId });
    await ann.api.post('challenge/start', { challengeId });
    const game = await visitAs(t, bob, `?challenge=${challengeId}`);
    await game.page.waitForSelector('.racing');
    const { accountId } = bob;
    await ann.api.delete('challenge/entrant', { challengeId, accountId }, { token: ADMIN_TOKEN });
    await game.expectToast('You are no longer in this race.');
    await game.expectText('#arena', /You are watching/);
  });

  it('tells its racers and spectators that it is deleted, and offers a new one', async (t) => {
    const [ann, bob] = await Promise.all(['Ann', 'Bob'].map((name) => makeEntrant(name)));
    const { challengeId } = await ann.api.post('challenges', { race: true });
    await bob.api.post('challenge/join', { challengeId });
    const watcher = await visitAs(t, ann, `?challenge=${challengeId}`, { locale: 'ko-KR' });
    const racer = await visitAs(t, bob, `?challenge=${challengeId}`, PHONE);
    await ann.api.post('challenge/start', { challengeId });
    await racer.page.waitForSelector('.racing');
    await ann.api.delete('challenge', { challengeId }, { token: ADMIN_TOKEN });
    await racer.expectText('#deleted', /That race has been deleted/);
    await racer.pause();
    assert.ok(await racer.isInSight('#deleted'));
    await watcher.expectText('#deleted', /레이스가 삭제되었습니다/);
    await racer.page.tap('#make');
    await racer.page.waitForSelector('#start-race');
  });

  it('is read once, and its stream brings the entrants past the first page', async (t) => {
    const entrants = await Promise.all(Array.from({ length: 21 }, () => makeEntrant('Eve')));
    const [host] = entrants;
    const { challengeId } = await host.api.post('challenges', { race: true, difficulty: 'easy' });
    for (const { api } of entrants) await api.post('challenge/join', { challengeId });
    const expectAllFromOneRead = async () => {
      let reads = 0;
      const prepare = (page) => page.on('request', (sent) => /\/challenge\?/.test(sent.url()) && reads++);
      const game = await visitAs(t, host, `?challenge=${challengeId}`, { prepare });
      await expectValue(async () => (await namesIn(game)).length, entrants.length);
      assert.equal(reads, 1);
      await game.page.close();
    };
    await expectAllFromOneRead();

    await host.api.post('challenge/start', { challengeId });
    for (const { api } of entrants) {
      const { gameId } = await eventually(() => api.post('start', { challengeId }));
      await api.post('resign', { gameId });
    }
    await expectValue(async () => (await host.api.get('challenge', { challengeId })).status, 'closed');
    await expectAllFromOneRead();
  });
}, [...QUICK_WINS, '--admin-token', ADMIN_TOKEN]);
