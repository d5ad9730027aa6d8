import { expect, test } from 'vitest';
import { readSearchLanguage } from '#compiler/site/search-language.ts';
import * as english from './english.ts';
import { SearchIndex } from './search-index.ts';

const createSection = (path, heading, text) => ({ path, pageTitle: heading, heading, text });
const listPaths = (searchIndex, query) => searchIndex.search(query).hits.map(({ path }) => path);
const importLanguage = (tag) => import(`data:text/javascript,${encodeURIComponent(readSearchLanguage(tag))}`);

const SECTIONS = [
  createSection('/loop/', '智能体循环的一次运行', '模型请求工具调用，Pi 执行它们。'),
  createSection('/other/', '环境', '遵循规则。'),
  createSection('/ja/', 'ツールの呼び出し', 'データを読む。'),
  createSection('/ar/', 'مَرْحَبًا', 'شغّل الأمر'),
  createSection('/fr/', 'Le café', 'Une élève écrit.'),
  createSection('/limits/', 'Limits', 'What to do when the steering queue is full, with grep -c.'),
  createSection('/abort/', 'Abort a run', 'An abort stops the loop. See fetch_feed and Retry-After.'),
  { ...createSection('/glossary/#abort', 'abort', 'The end of a run, with no retry.'), kind: 'term' },
  createSection('/tools/', 'Tools', 'A tool can look up a rate limit, or compaction.'),
];
const index = await SearchIndex.create(SECTIONS, english);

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
  ['steered', ['/limits/']],
  ['queuing', ['/limits/']],
  ['looping', ['/abort/']],
  ['rate limiting', ['/tools/']],
  ['compacted', ['/tools/']],
  ['compacti', ['/tools/']],
  ['aborting', ['/abort/', '/glossary/#abort']],
  ["what's an abort?", ['/glossary/#abort', '/abort/']],
  ['what to do', ['/limits/']],
  ['fetch_feed', ['/abort/']],
  ['Retry-After', ['/abort/']],
  ['look', ['/tools/']],
  ['(', []],
])('"%s" finds %j', (query, expectedPaths) => {
  expect(listPaths(index, query)).toEqual(expectedPaths);
});

test.each([
  ['stearing queue', 'steering queue'],
  ['steernig', 'steering'],
  ['lop', 'loop'],
  ['tolo', 'tool'],
  ['docker queue', 'queue'],
  ['how is it steered', undefined],
  ['steering', undefined],
  ['veering', undefined],
])('"%s" is corrected to %s', (query, expected) => {
  expect(index.search(query).correctedQuery).toBe(expected);
});

test('an excerpt alternates unmatched and matched text', () => {
  expect(index.search('eleve').hits[0].excerpt).toEqual(['Une ', 'élève', ' écrit.']);
});

test('an excerpt marks another form of a word, and no stop word', () => {
  expect(index.search('when is it queued').hits[0].excerpt.filter((_, partIndex) => partIndex % 2)).toEqual([
    'queue',
  ]);
});

test.each([
  ['en-GB', 'It stops the loop.', 'what is stopping'],
  ['de', 'Eine Schleife läuft.', 'was sind Schleifen'],
  ['fr', 'Il exécute un outil.', 'exécuter des outils'],
  ['fr', 'Une exécution.', 'execution'],
  ['pt-BR', 'Uma ferramenta falhou.', 'quando as ferramentas falham'],
  ['ru', 'Вызов инструмента.', 'что инструменты'],
  ['zh-Hans', '智能体循环', '什么是循环'],
  ['ko', '도구를 호출합니다 tokens', '도구를 token'],
])('in %s, "%s" is found by "%s"', async (tag, text, query) => {
  const languageIndex = await SearchIndex.create([createSection('/a/', '', text)], await importLanguage(tag));
  expect(languageIndex.search(query)).toMatchObject({ pageCount: 1, correctedQuery: undefined });
});
