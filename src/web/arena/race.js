/** A race for those who are not at its board: the lobby, the spectator's view and the podium. */
import { askPlayer } from '../players/ask.js';
import { nameOfPlayer } from '../players/identity.js';
import { create, createButton } from '../scripts/dom.js';
import { navigate } from '../scripts/navigation.js';
import { server } from '../scripts/server.js';
import { secondsUntil } from './clock.js';
import { actAsEntrant, assemble, quietLink } from './panel.js';
import { challengeLink, drawLanes, drawPodium, isMe, myEntry } from './standings.js';
import { sayArena } from './words.js';

/** @import { Challenge, Entrant } from './standings.js' */

/**
 * The lobby shows what these do by its stream, as it does for everyone else.
 * @param {Challenge} race
 */
function drawLobbyButtons(race) {
  const { challengeId } = race;
  const isHost = isMe(race.host);
  const accountId = myEntry(race)?.accountId;
  const send = (/** @type {'join' | 'start'} */ action) => () =>
    actAsEntrant((options) => server.post(`challenge/${action}`, { challengeId }, options));
  const leave = () =>
    actAsEntrant((options) =>
      server.delete('challenge/entrant', { challengeId, accountId: `${accountId}` }, options),
    );
  const start = createButton('start-race', sayArena('start'), send('start'), 'primary');
  start.toggleAttribute('disabled', !race.total);
  return assemble(
    'div',
    'choices',
    isHost && start,
    accountId
      ? createButton('leave', sayArena('leave'), leave)
      : createButton('join', sayArena('join'), send('join'), isHost ? '' : 'primary'),
  );
}

/**
 * @param {Challenge} race
 * @param {Entrant} entrant
 */
function drawRemoval({ challengeId, host }, entrant) {
  if (!isMe(host) || isMe(entrant)) return '';
  const { accountId } = entrant;
  const title = sayArena('remove', nameOfPlayer(entrant));
  const act = () => server.delete('challenge/entrant', { challengeId, accountId });
  const button = createButton(`remove-${accountId}`, '✕', () =>
    askPlayer({ title, text: sayArena('forGood'), act }),
  );
  button.setAttribute('aria-label', title);
  return button;
}

/** @param {Challenge} race which has closed */
function drawRematch(race) {
  const { challengeId, next } = race;
  const isEntrant = myEntry(race);
  const enter = () =>
    actAsEntrant(async (options) => {
      const rematch = await (isEntrant
        ? server.post('challenges', { after: challengeId }, options)
        : server.post('challenge/join', { challengeId: `${next}` }, options));
      navigate(challengeLink(rematch));
    });
  return assemble(
    'div',
    'choices',
    (isEntrant || next) &&
      createButton('rematch', sayArena(next ? 'joinRematch' : 'rematch'), enter, 'primary'),
    !isEntrant && next && quietLink({ challenge: next }, sayArena('watchRematch')),
  );
}

/** @param {Challenge} race */
export function describeRace(race) {
  if (race.status === 'closed' && race.opensAt) return sayArena('over');
  return `${sayArena(race.status)} · ${sayArena('players', race.total)}`;
}

/**
 * The buttons stand above the list, so that they stay still while it fills.
 * @param {Challenge} race
 * @param {HTMLElement} invitation
 */
export function drawRace(race, invitation) {
  const { status, opensAt, standings } = race;
  const isClosed = status === 'closed';
  if (!opensAt && !isClosed) {
    const rule = create('p', {}, sayArena('lobby'));
    return [rule, invitation, drawLobbyButtons(race), drawLanes(race, standings, drawRemoval)];
  }
  const count = `${secondsUntil(opensAt) || 1}`;
  return [
    status === 'waiting' && create('div', { class: 'count', role: 'status' }, count),
    isClosed && opensAt && drawPodium(race),
    isClosed && drawRematch(race),
    drawLanes(race, standings),
    !myEntry(race) && !race.next && create('p', {}, sayArena('watching')),
  ];
}
