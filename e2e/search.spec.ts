import { SearchIndex } from '../lib/search/search-index.ts';
import { expect, test } from './harness.ts';

/** Each query with the path of its first hit, or `undefined` if nothing may match. */
const EXPECTED_FIRST_HITS = [
  ['turn', '/glossary/#turn'],
  ['run', '/glossary/#run'],
  ['context', '/glossary/#context'],
  ['Context Window', '/glossary/#context-window'],
  ['tool calls', '/glossary/#call'],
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

test('each query has its expected first hit in the course', async ({ request }) => {
  const index = await SearchIndex.create(await (await request.get('search.json')).json());
  expect(EXPECTED_FIRST_HITS.map(([query]) => [query, index.search(query).hits[0]?.path])).toEqual(
    EXPECTED_FIRST_HITS,
  );
});
