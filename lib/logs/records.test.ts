import { expect, test } from 'vitest';
import { forEachRecord } from './records.ts';

const RECORDS = [{ text: 'é "}]" \\', items: [{}, '😀'] }, { text: '\\\\"{\n' }, {}];
const TEXTS = RECORDS.map((record) => JSON.stringify(record));

/** Returns the records of `text`, read from a stream whose chunks have `chunkSize` bytes. */
async function listRecords(text, chunkSize) {
  const bytes = new TextEncoder().encode(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.slice(index * chunkSize, (index + 1) * chunkSize),
  );
  const file = Object.assign(new Blob([bytes]), { stream: () => ReadableStream.from(chunks) });
  const records = [];
  await forEachRecord(
    file,
    await file.text(),
    (...record) => records.push(record),
    () => {},
  );
  return records;
}

test.each([
  ['JSON Lines', TEXTS.join('\n'), TEXTS.map((text, index) => [text, index + 1])],
  ['an array', `\uFEFF[\n${TEXTS.join(',\n')}]`, TEXTS.map((text, index) => [text, index + 2])],
  [
    'a document',
    `{"id":"é",\n"messages":[${TEXTS.join(',\n')}],"other":[{}]}`,
    [['{"id":"é",\n"messages":[]}', 1], ...TEXTS.map((text, index) => [text, index + 2])],
  ],
  [
    'a truncated array',
    '[{},\n{"text":"a\\',
    [
      ['{}', 1],
      ['{"text":"a\\', 2],
    ],
  ],
])('the records of %s do not depend on the chunk size', async (_, text, expectedRecords) => {
  for (let chunkSize = 1; chunkSize <= text.length; chunkSize++)
    expect(await listRecords(text, chunkSize)).toEqual(expectedRecords);
});
