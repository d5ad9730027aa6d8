import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openLog } from '../../cli/open-log.ts';
import { decompressLog } from './decompress.ts';
import { formatJsonLines } from './fixtures/agents.ts';
import { GEMINI_RECORDS } from './fixtures/sessions.ts';
import { previewLog } from './preview.ts';
import { readLog } from './read.ts';

const TEXT = formatJsonLines(GEMINI_RECORDS);
const EXPECTED_LOG = {
  skippedLines: [],
  branches: [
    { turnCount: 2, lastUserText: 'Fix it' },
    { turnCount: 2, lastUserText: 'Removed' },
  ],
};

test.each([
  ['pretty-printed', GEMINI_RECORDS.map((record) => JSON.stringify(record, null, 2)).join('\n')],
  ['in an array', JSON.stringify(GEMINI_RECORDS, null, 2)],
  ['compressed with gzip', gzipSync(TEXT)],
])('records that are %s are read', async (_, content) => {
  expect(await readLog(new Blob([content]))).toMatchObject(EXPECTED_LOG);
});

test('the CLI reads Zstandard', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'log-'));
  const path = join(directory.path, 'log.jsonl.zst');
  await writeFile(path, zstdCompressSync(TEXT));
  expect(await openLog(path)).toMatchObject(EXPECTED_LOG);
});

test('decompression stops soon after maxByteCount', async () => {
  const { size } = await decompressLog(new Blob([gzipSync(Buffer.alloc(20e6))]), 100_000);
  expect(size).toBeGreaterThan(100_000);
  expect(size).toBeLessThan(1e6);
});

test('a compressed log has a preview', async () => {
  expect(await previewLog(new File([gzipSync(TEXT)], 'log.gz'))).toMatchObject({ prompt: 'Fix it' });
});
