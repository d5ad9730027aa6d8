import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { EXAMPLE_INPUTS } from './examples.ts';
import type { summarizeOutput } from './format.ts';
import { toolInputArbitrary } from './inputs.ts';

type OutputSummary = ReturnType<typeof summarizeOutput>;

const RECORDINGS_PATH = join(import.meta.dirname, 'recordings.jsonl');

const randomInputs = await fc.sample(toolInputArbitrary, { seed: 15, numRuns: 300 });

/** The inputs whose outputs are stored. A random one is named by its hash, so a changed generator finds no recording. */
export const RECORDED_INPUTS = new Map([
  ...Object.entries(EXAMPLE_INPUTS),
  ...randomInputs.map((input) => {
    const hash = createHash('sha256').update(JSON.stringify(input)).digest('hex').slice(0, 8);
    return [`${input.tool} ${hash}`, input] as const;
  }),
]);

/** Returns Pi's stored output by the name of its input. */
export function readRecordings(): Map<string, OutputSummary> {
  const lines = readFileSync(RECORDINGS_PATH, 'utf8').trim().split('\n');
  return new Map(lines.map((line) => JSON.parse(line)));
}

export function writeRecordings(outputs: Map<string, OutputSummary>) {
  writeFileSync(RECORDINGS_PATH, [...outputs].map((entry) => `${JSON.stringify(entry)}\n`).join(''));
}
