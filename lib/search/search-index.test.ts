import { expect, test } from 'vitest';
import { SearchIndex } from './search-index.ts';

const createSection = (path, heading, text) => ({ path, pageTitle: heading, heading, text });
const index = await SearchIndex.create([
  createSection('/loop/', '智能体循环的一次运行', '模型请求工具调用，Pi 执行它们。'),
  createSection('/other/', '环境', '遵循规则。'),
  createSection('/ja/', 'ツールの呼び出し', 'データを読む。'),
  createSection('/ar/', 'مَرْحَبًا', 'شغّل الأمر'),
  createSection('/fr/', 'Le café', 'Une élève écrit.'),
  createSection('/limits/', 'Limits', 'What to do when the steering queue is full, with grep -c.'),
]);

test.each([
  ['循环', ['/loop/']],
  ['智能体 运行', ['/loop/']],
  ['工具调用', ['/loop/']],
  ['Pi执行', ['/loop/']],
  ['循环境', []],
  ['呼び出し', ['/ja/']],
  ['データ', ['/ja/']],
  ['مرحبا', ['/ar/']],
  ['ELEVE cafe', ['/fr/']],
  ['queues', ['/limits/']],
  ['stee', ['/limits/']],
  ['docker', []],
  ['compation', []],
  ['(', []],
])('"%s" finds %j', (query, expectedPaths) => {
  expect(index.search(query).hits.map(({ path }) => path)).toEqual(expectedPaths);
});

test.each([
  ['stearing queue', 'steering queue'],
  ['steernig', 'steering'],
  ['steering', undefined],
  ['veering', undefined],
])('"%s" is corrected to %s', (query, expected) => {
  expect(index.search(query).correctedQuery).toBe(expected);
});

test('an excerpt alternates unmatched and matched text', () => {
  expect(index.search('eleve').hits[0].excerpt).toEqual(['Une ', 'élève', ' écrit.']);
});
