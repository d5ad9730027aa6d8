import { Scorm12API } from 'scorm-again/scorm12';
import { expect, test } from 'vitest';
import { createBrowser, openStore } from '../progress/fixtures/store.ts';
import { mergeIntoStore } from '../progress/merge.ts';
import { ROUTE_KEY } from '../progress/records.ts';
import { ScormSession } from './session.ts';
import { MAX_TRACKED_KEYS } from './suspend-data.ts';

const COURSE = {
  id: 'c',
  lessons: [
    {
      slug: 'a',
      tasks: [
        { kind: 'answer', id: 'q' },
        { kind: 'goal', id: 'level', isLevel: true, routeIds: ['other'] },
      ],
    },
    {
      slug: 'b',
      tasks: [
        { kind: 'answer', id: 'q' },
        { kind: 'goal', id: 'g' },
      ],
    },
  ],
  routes: [{ id: 'short', lessons: [{ slug: 'a' }] }],
};
const RIGHT_ANSWER = { given: [0], right: true };

function launchSession({
  cmi = { core: { student_id: 'ada' } },
  browser = createBrowser(),
  course = COURSE,
} = {}) {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromJSON(cmi);
  const commitResults = [];
  const session = new ScormSession(api, course, (hasSucceeded) => commitResults.push(hasSucceeded));
  const store = openStore(browser, session.storagePrefix);
  session.attachStore(store);
  /** Resolves to the data that an LMS supplies at the next launch. */
  async function readCmi() {
    await Promise.resolve();
    const { student_id, lesson_status, lesson_location, score } = api.cmi.core;
    return {
      core: { student_id, lesson_status, lesson_location, score: { raw: score.raw } },
      suspend_data: api.cmi.suspend_data,
    };
  }
  return { api, session, store, browser, commitResults, readCmi };
}

test('the score is the percentage of questions and goals that are achieved', async () => {
  const { store, readCmi } = launchSession();
  store.save('answer:a/q', RIGHT_ANSWER);
  store.save('answer:b/q', { given: [1], right: false });

  expect((await readCmi()).core).toMatchObject({ score: { raw: '25' }, lesson_status: 'incomplete' });
});

test('a route counts only its own lessons and tasks, also on another device', async () => {
  const { store, readCmi } = launchSession();
  store.save(ROUTE_KEY, { id: 'short' });
  store.save('answer:a/q', RIGHT_ANSWER);
  store.save('done:a', true);
  const cmi = await readCmi();

  expect(cmi.core).toMatchObject({ score: { raw: '100' }, lesson_status: 'completed' });
  expect(await launchSession({ cmi }).readCmi()).toEqual(cmi);
});

test('completion is not revoked by a longer route', async () => {
  const { store, readCmi } = launchSession();
  store.save(ROUTE_KEY, { id: 'short' });
  store.save('done:a', true);
  await readCmi();
  store.save(ROUTE_KEY, { id: '' });

  expect((await readCmi()).core.lesson_status).toBe('completed');
});

test('a reset erases code and keeps the result', async () => {
  const { store, readCmi } = launchSession();
  store.save('goal:a/level', true);
  store.save('code:level/python', { text: 'pass' });
  const cmi = await readCmi();
  store.reset();

  expect(await readCmi()).toEqual(cmi);
  expect(store.listKeys()).toEqual(['goal:a/level']);
});

test('a stale wrong answer yields to a right one from another device, and its text is kept', async () => {
  const first = launchSession();
  first.store.save('answer:a/q', { given: 'My text', right: false });
  const second = launchSession({ cmi: await first.readCmi() });
  second.store.save('answer:a/q', RIGHT_ANSWER);
  const third = launchSession({ cmi: await second.readCmi(), browser: first.browser });

  expect((await third.readCmi()).core.score.raw).toBe('25');
  expect(third.store.get('answer:a/q').versions).toMatchObject([{ value: { given: 'My text' } }]);
});

test.each([
  ['grace', 'ada'],
  ['', ''],
])('learner "%s" has none of the records of an earlier learner "%s"', async (secondId, firstId) => {
  const first = launchSession({ cmi: { core: { student_id: firstId } } });
  first.store.save('goal:b/g', true);
  const { browser } = first;

  expect(launchSession({ cmi: { core: { student_id: secondId } }, browser }).store.listKeys()).toEqual([]);
  expect(launchSession({ cmi: await first.readCmi(), browser }).store.listKeys()).toEqual(['goal:b/g']);
});

test('an imported answer replaces the outcome that was restored for it', async () => {
  const first = launchSession();
  first.store.save('answer:a/q', { given: 'My text', right: true });
  const { store } = launchSession({ cmi: await first.readCmi() });
  mergeIntoStore(store, new Map([['answer:a/q', first.store.get('answer:a/q')]]));

  expect(store.get('answer:a/q').value.given).toBe('My text');
});

test('results survive reordered lessons', async () => {
  const { store, readCmi } = launchSession();
  store.save('goal:a/level', true);
  store.save('revision:a/level', 2);
  const course = { ...COURSE, lessons: COURSE.lessons.toReversed() };
  const resumed = launchSession({ cmi: await readCmi(), course }).store;

  expect(resumed.listKeys().map((key) => [key, resumed.get(key).value])).toEqual([
    ['goal:a/level', true],
    ['revision:a/level', 2],
  ]);
});

test('unreadable suspend data does not lower the score', async () => {
  const { readCmi } = launchSession({
    cmi: { core: { student_id: 'ada', score: { raw: '75' } }, suspend_data: '?' },
  });

  expect((await launchSession({ cmi: await readCmi() }).readCmi()).core.score.raw).toBe('75');
});

test('results are reported when browser storage is full', async () => {
  const { store, readCmi } = launchSession({ browser: createBrowser({}, 0) });
  store.save('goal:b/g', true);

  expect((await readCmi()).core.score.raw).toBe('25');
});

test('a failed commit is reported and retried', async () => {
  const { api, session, store, commitResults, readCmi } = launchSession();
  api.LMSCommit = () => 'false';
  store.save('goal:b/g', true);
  await readCmi();
  api.LMSCommit = () => 'true';
  session.commitChanges();

  expect(commitResults.slice(-2)).toEqual([false, true]);
});

test('the largest course fits in 4,096 characters', async () => {
  const lessons = Array.from({ length: MAX_TRACKED_KEYS }, (_, index) => ({
    slug: `lesson-${index}`,
    tasks: [],
  }));
  const course = { ...COURSE, lessons };
  const { store, readCmi } = launchSession({ course });
  for (const { slug } of lessons) store.save(`done:${slug}`, true);
  const cmi = await readCmi();

  expect(cmi.suspend_data.length).toBeLessThanOrEqual(4096);
  expect(launchSession({ cmi, course }).store.listKeys()).toHaveLength(MAX_TRACKED_KEYS);
});
