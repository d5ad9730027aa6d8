import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SessionOutput } from './adapter.ts';

const PATH = join(import.meta.dirname, 'recordings.jsonl');

/** Returns Pi's output for each of `RECORDED_INPUTS`, by name. */
export const readRecordings = () =>
  new Map<string, SessionOutput>(
    readFileSync(PATH, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );

export const writeRecordings = (outputs: Map<string, unknown>) =>
  writeFileSync(PATH, [...outputs].map((entry) => `${JSON.stringify(entry)}\n`).join(''));
