import { expect, test } from 'vitest';
import { createActor } from 'xstate';
import {
  createAnswer,
  createPlayback,
  createRun,
  createTurn,
  createWriteCall,
} from '#machines/playback/fixtures/runs.ts';
import { playerMachine } from '#machines/player/machine.ts';
import { parsePlayerState } from '#machines/player/url-codec.ts';
import { createBrowser, openStore } from './fixtures/store.ts';
import { trackAttempts } from './player-attempts.ts';
import { trackPosition } from './player-position.ts';
import { listVersions } from './versions.ts';

const RUN = createRun(
  [createTurn(createWriteCall('a', 'x')), createTurn(createWriteCall('b', 'y')), createAnswer()],
  {
    goals: [{ id: 'g', text: 'Write a', required: { changedPath: 'a' } }],
  },
);
const INITIAL_STATE = { stepIndex: 0, view: 'transcript', options: { mode: 'parallel' }, userActions: [] };
const LAST_STEP = { type: 'seek', stepIndex: 1000 };

/** Opens a stepper as a page does: at `link`, or else at its saved position. */
function openTab(browser, link?) {
  const store = openStore(browser);
  const player = createActor(playerMachine, {
    input: { playback: createPlayback(RUN, {}, true), view: 'transcript' },
  }).start();
  const binding = { player, store, lessonSlug: 'l', id: 's' };
  const links = [];
  trackAttempts(binding);
  const position = trackPosition(
    binding,
    (text) => parsePlayerState(text, 's', INITIAL_STATE),
    (text) => links.push(text),
  );
  if (!position.openLink(link)) position.openSaved();
  function steerAt(stepIndex, text) {
    player.send({ type: 'reset' });
    player.send({ type: 'seek', stepIndex });
    player.send({ type: 'userAction', action: 'steer', text });
  }
  function finishAttempt(stepIndex, text) {
    steerAt(stepIndex, text);
    player.send(LAST_STEP);
  }
  return {
    store,
    send: player.send,
    links,
    steerAt,
    finishAttempt,
    getContext: () => player.getSnapshot().context,
  };
}

const readAttempts = (browser) => openStore(browser).get('attempts:l/s')?.value ?? [];

test('reopening a stepper that has finished attempts writes nothing', () => {
  const browser = createBrowser();
  const tab = openTab(browser);
  for (const stepIndex of [1, 2, 3, 4, 5]) tab.finishAttempt(stepIndex, `At ${stepIndex}`);
  const expectedItems = new Map(browser.items);
  for (const link of [undefined, tab.links.at(-1)])
    expect(openTab(browser, link).getContext()).toMatchObject({
      stepIndex: tab.getContext().stepIndex,
      isShared: false,
    });
  expect(readAttempts(browser)).toHaveLength(5);
  expect(browser.items).toEqual(expectedItems);
});

test('two tabs both add their attempts', () => {
  const browser = createBrowser();
  const tabs = [openTab(browser), openTab(browser)];
  tabs.forEach((tab, index) => tab.finishAttempt(1, `Tab ${index}`));
  expect(readAttempts(browser)).toEqual([expect.stringContaining('Tab+0'), expect.stringContaining('Tab+1')]);
});

test('an unfinished attempt that another tab replaces becomes a version, and its link is still the learner’s', () => {
  const browser = createBrowser();
  const [tab, staleTab] = [openTab(browser), openTab(browser)];
  tab.steerAt(1, 'Mine');
  staleTab.send({ type: 'next' });
  const versions = listVersions('position:l/s', openStore(browser).get('position:l/s'));
  expect(versions.map(({ value }) => value)).toEqual([tab.links.at(-1)]);
  expect(openTab(browser, tab.links.at(-1)).getContext().isShared).toBe(false);
});

test('an attempt from a link saves nothing until the learner acts in it', () => {
  const author = openTab(createBrowser());
  author.finishAttempt(1, 'Theirs');
  const tab = openTab(createBrowser(), author.links.at(-1));
  tab.send({ type: 'back' });
  tab.send(LAST_STEP);
  expect(tab.store.listKeys()).toEqual([]);
  tab.send({ type: 'userAction', action: 'prompt', text: 'Mine' });
  tab.send(LAST_STEP);
  expect(tab.store.listKeys()).toEqual(['attempts:l/s', 'goal:l/s/g', 'position:l/s']);
});

test('typing a gate’s pattern at the end of a run adds one attempt', () => {
  const browser = createBrowser();
  const { send } = openTab(browser);
  send({ type: 'setOptions', options: { gate: 'rule' } });
  send(LAST_STEP);
  for (const gatePattern of ['c', 'ca', 'cat']) send({ type: 'setOptions', options: { gatePattern } });
  expect(readAttempts(browser).map((link) => new URLSearchParams(link).get('match'))).toEqual([null, 'cat']);
});

test('after a reset, a tab that was open saves nothing of its attempt again', () => {
  const browser = createBrowser();
  const tab = openTab(browser);
  tab.finishAttempt(1, 'Mine');
  expect(tab.store.get('goal:l/s/g').value).toBe(true);
  openStore(browser).reset();
  tab.store.refresh();
  tab.send({ type: 'back' });
  tab.send(LAST_STEP);
  expect(openStore(browser).listKeys()).toEqual([]);
});
