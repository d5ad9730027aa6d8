import * as english from '../lib/search/english.ts';
import { SearchIndex } from '../lib/search/search-index.ts';
import { expect, test } from './harness.ts';

/** Each query with the path of its first hit, or `undefined` if nothing may match. */
const EXPECTED_FIRST_HITS = [
  ['turn', '/glossary/#turn'],
  ['run', '/glossary/#run'],
  ['context', '/glossary/#context'],
  ['Context Window', '/glossary/#context-window'],
  ['tool calls', '/glossary/#call'],
  ['what is compaction', '/glossary/#compaction'],
  ['stearing', '/glossary/#steering'],
  ['paralel', '/lessons/parallel-calls/'],
  ['compation', '/glossary/#compaction'],
  ['contxt', '/glossary/#context'],
  ['prompt injeciton', '/glossary/#prompt-injection'],
  ['docker', undefined],
  ['kubernetes', undefined],
  ['permission prompt', '/lessons/the-loop/#pi-does-not-ask-for-approval'],
  ['yolo', '/lessons/the-loop/#pi-does-not-ask-for-approval'],
  ['parallel tool calls', '/lessons/parallel-calls/'],
  ['Alt+Enter', '/lessons/steering/#the-keys'],
  ['Retry-After', '/lessons/error-handling/#errors-from-the-provider'],
  ['fetch_feed', '/lessons/feeds-fix/'],
  ['salts', '/lessons/the-loop/#run=login-fix&step=6'],
];

/** Each query with the lessons of which one must be its first hit. */
const EXPECTED_LESSONS = [
  ['steered', /steering/],
  ['looping', /loop/],
  ['queuing', /steering/],
  ['aborting', /stop-and-gate|steering/],
];

/** The generated forms include non-words, such as those of an irregular verb, which no stemmer handles. */
const MIN_FOUND_RATIO = 0.95;
const UNINFLECTED_WORD_PATTERN = /\b[a-z]{4,}(?<!s|ed|ing|y)\b/;

async function loadCourseIndex(request) {
  const sections = await (await request.get('search.json')).json();
  return { sections, index: await SearchIndex.create(sections, english) };
}

/** Returns the regular forms of `word` in -s, -ed and -ing. */
function inflectWord(word) {
  const base = /^[^aeiou]+[aeiou][^aeiouwxy]$/.test(word) ? word + word.at(-1) : word.replace(/e$/, '');
  return [word + (/(x|ch|sh)$/.test(word) ? 'es' : 's'), `${base}ed`, `${base}ing`];
}

test('each query has its expected first hit in the course', async ({ request }) => {
  const { index } = await loadCourseIndex(request);
  expect(EXPECTED_FIRST_HITS.map(([query]) => [query, index.search(query).hits[0]?.path])).toEqual(
    EXPECTED_FIRST_HITS,
  );
});

test('an inflected word has its lesson as the first hit', async ({ request }) => {
  const { index } = await loadCourseIndex(request);
  for (const [query, expectedPath] of EXPECTED_LESSONS)
    expect.soft(index.search(query).hits[0]?.path.split('#')[0], query).toMatch(expectedPath);
});

test('an inflected glossary term has its entry and then a lesson as the first hits', async ({ request }) => {
  const { index } = await loadCourseIndex(request);
  const listPaths = (query) =>
    index
      .search(query)
      .hits.slice(0, 2)
      .map(({ path }) => path)
      .join(' ');
  expect(listPaths('rate limiting')).toMatch(
    /^\/glossary\/#\S*rate-limit \S*(provider-errors|error-handling)/,
  );
  expect(listPaths('sandboxing')).toMatch(/^\/glossary\/#\S*sandbox \/lessons\//);
});

test('"what is" and a glossary term has its entry as the first hit', async ({ request }) => {
  const { sections, index } = await loadCourseIndex(request);
  const terms = sections.filter(({ kind }) => kind === 'term');
  expect(terms.length).toBeGreaterThan(10);
  for (const { heading, path } of terms)
    expect.soft(index.search(`what is ${heading}?`).hits[0]?.path, heading).toBe(path);
});

test('glossary terms and headings are found by their inflected forms', async ({ request }) => {
  const { sections, index } = await loadCourseIndex(request);
  const headedSections = sections.filter(({ kind }) => kind !== 'note');
  const cases = [...Map.groupBy(headedSections, ({ heading }) => heading)].flatMap(
    ([heading, sameHeadingSections]) => {
      const word = heading.match(UNINFLECTED_WORD_PATTERN)?.[0];
      if (!word || english.stopwords.includes(word)) return [];
      const expectedPaths = sameHeadingSections.map(({ path }) => path);
      return inflectWord(word).map((form) => ({
        query: heading.replace(UNINFLECTED_WORD_PATTERN, form),
        expectedPaths,
      }));
    },
  );
  const missedQueries = cases.flatMap(({ query, expectedPaths }) => {
    const { hits, correctedQuery } = index.search(query);
    return !correctedQuery && hits.some(({ path }) => expectedPaths.includes(path)) ? [] : query;
  });
  expect(cases.length).toBeGreaterThan(100);
  expect(1 - missedQueries.length / cases.length, missedQueries.join('\n')).toBeGreaterThan(MIN_FOUND_RATIO);
});
