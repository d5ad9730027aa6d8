import { deepStrictEqual } from 'node:assert';
import * as fc from 'fast-check';
import { executeToolCall } from './adapter.ts';
import { createNodeCommandRunner } from './command-runner.ts';
import { summarizeOutput, type ToolInput, type ToolOutput } from './format.ts';
import { toolInputArbitrary } from './inputs.ts';
import { readRecordings, RECORDED_INPUTS, writeRecordings } from './recordings.ts';

/** Compares Pi's tools, which `recordTool` runs, with the stored recordings and with ours. Throws on a difference. */
export async function compareTools(
  recordTool: (input: ToolInput) => Promise<ToolOutput>,
  { runs, seed, record }: { runs: number; seed: number; record?: boolean },
) {
  const outputs = new Map();
  for (const [name, input] of RECORDED_INPUTS)
    outputs.set(name, summarizeOutput(input, await recordTool(input)));
  if (record) writeRecordings(outputs);
  deepStrictEqual(outputs, readRecordings());
  console.log(`Pi's tools reproduce the ${outputs.size} stored recordings.`);

  const runCommand = await createNodeCommandRunner();
  await fc.assert(
    fc.asyncProperty(toolInputArbitrary, async (input) =>
      deepStrictEqual(
        summarizeOutput(input, await executeToolCall(input, runCommand)),
        summarizeOutput(input, await recordTool(input)),
      ),
    ),
    { seed, numRuns: runs },
  );
  console.log(`Our tools match them on ${runs} random inputs (seed ${seed}).`);
}
