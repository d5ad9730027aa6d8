import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import * as fc from 'fast-check';
import { compareAborts } from './abort/recording.ts';
import { simulateOutput } from './adapter.ts';
import { normalizeOutput, type Input, type Output } from './format.ts';
import { compareGate } from './gate/recording.ts';
import { inputArbitrary } from './inputs.ts';
import { createPiOption, installPi } from './install-pi.ts';
import { recordings } from './recordings.ts';
import { compareSessions } from './session/compare.ts';
import { compareTools } from './tools/compare.ts';

const options = new Command('npm run conformance:pi --')
  .description('Runs the same inputs through Pi and the simulator, and compares the outputs.')
  .addOption(createPiOption())
  .option('--runs <count>', 'the number of random inputs', Number, 2000)
  .option('--seed <number>', 'the seed for the random inputs', Number, 1)
  .option(
    '--record',
    'rewrite the stored recordings of the tools, their aborts, the session layer and the gate extension',
  )
  .parse()
  .opts<{ pi: string; runs: number; seed: number; record?: true }>();

const directory = installPi(options.pi);
const { record }: { record: (input: Input) => Promise<Output> } = await import(
  pathToFileURL(join(directory, 'record.mjs')).href
);

const toComparableJson = (output: Output): unknown => JSON.parse(JSON.stringify(normalizeOutput(output)));

for (const { name, input, output } of recordings) {
  deepStrictEqual({ [name]: toComparableJson(await record(input)) }, { [name]: toComparableJson(output) });
}
console.log(`Pi ${options.pi} reproduces the ${recordings.length} stored recordings.`);

// On a difference, fast-check throws with the shrunk input. The diff marks the simulator with + and Pi with -.
await fc.assert(
  fc.asyncProperty(inputArbitrary, async (input) =>
    deepStrictEqual(toComparableJson(simulateOutput(input)), toComparableJson(await record(input))),
  ),
  { seed: options.seed, numRuns: options.runs },
);
console.log(`The simulator matches it on ${options.runs} random inputs (seed ${options.seed}).`);

const { recordSession } = await import(pathToFileURL(join(directory, 'record-session.mjs')).href);
await compareSessions(recordSession, options);
const { recordExtension } = await import(pathToFileURL(join(directory, 'record-extension.mjs')).href);
await compareGate(recordExtension, options);
const { recordAbort } = await import(pathToFileURL(join(directory, 'record-abort.mjs')).href);
await compareAborts(recordAbort, options);

const { recordTool } = await import(pathToFileURL(join(directory, 'record-tool.mjs')).href);
await compareTools(recordTool, options);
