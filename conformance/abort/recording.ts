import { deepStrictEqual } from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files, ToolArguments } from '#machines/types/events.ts';

const RECORDING_PATH = join(import.meta.dirname, 'recording.json');

interface AbortInput {
  files: Files;
  tool: string;
  args: ToolArguments;
  /** Before the tool starts, while the named file operation is pending, or at a command's first output. */
  abortPoint: 'beforeStart' | 'mkdir' | 'readFile' | 'writeFile' | 'output';
}

interface AbortOutput {
  text: string;
  isError: boolean;
  files: Files;
}

const files = { 'a.py': 'x = 1\n', 'data/saved.jsonl': '{}\n' };

const createInputs = (tool: string, args: ToolArguments, abortPoints: AbortInput['abortPoint'][]) =>
  abortPoints.map((abortPoint): AbortInput => ({ files, tool, args, abortPoint }));

export const INPUTS = [
  ...createInputs('read', { path: 'a.py' }, ['beforeStart', 'readFile']),
  ...createInputs('edit', { path: 'a.py', edits: [{ oldText: '1', newText: '2' }] }, [
    'beforeStart',
    'readFile',
    'writeFile',
  ]),
  ...createInputs('write', { path: 'b.py', content: 'y = 2\n' }, ['beforeStart', 'mkdir', 'writeFile']),
  ...createInputs('bash', { command: 'rm -rf data; echo deleted; sleep 60' }, ['beforeStart', 'output']),
  ...createInputs('bash', { command: 'echo waiting; sleep 60 && rm -rf data' }, ['output']),
];

export const readAbortRecording = (): { input: AbortInput; output: AbortOutput }[] =>
  JSON.parse(readFileSync(RECORDING_PATH, 'utf8'));

/** Runs `INPUTS` through Pi's tools. Throws if the outputs differ from the stored recording. */
export async function compareAborts(
  recordAbort: (input: AbortInput) => Promise<AbortOutput>,
  { record }: { record?: boolean },
) {
  const recording = [];
  for (const input of INPUTS) recording.push({ input, output: await recordAbort(input) });
  if (record) writeFileSync(RECORDING_PATH, `${JSON.stringify(recording, null, 2)}\n`);
  deepStrictEqual(recording, readAbortRecording());
  console.log(`Pi's tools reproduce the ${INPUTS.length} stored aborts.`);
}
