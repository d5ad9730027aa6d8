import { deepStrictEqual } from 'node:assert';
import * as fc from 'fast-check';
import { COMPACTION_DURATION_MS } from '#machines/simulation/session/session.ts';
import { simulateSession, type SessionInput, type SessionOutput } from './adapter.ts';
import { RECORDED_INPUTS, sessionInputArbitrary } from './inputs.ts';
import { readRecordings, writeRecordings } from './recordings.ts';

const toJsonValue = (output: SessionOutput): unknown => JSON.parse(JSON.stringify(output));

/** Compares Pi's `AgentSession` with the stored recordings and with the session layer. Throws on a difference. */
export async function compareSessions(
  recordSession: (input: SessionInput, compactionDurationMs: number) => Promise<SessionOutput>,
  { runs, seed, record }: { runs: number; seed: number; record?: boolean },
) {
  const recordOutput = async (input: SessionInput) =>
    toJsonValue(await recordSession(input, COMPACTION_DURATION_MS));
  const outputs = new Map<string, unknown>();
  for (const [name, input] of Object.entries(RECORDED_INPUTS)) outputs.set(name, await recordOutput(input));
  if (record) writeRecordings(outputs);
  deepStrictEqual(outputs, readRecordings());
  console.log(`Pi's AgentSession reproduces the ${outputs.size} stored recordings.`);

  await fc.assert(
    fc.asyncProperty(sessionInputArbitrary, async (input) =>
      deepStrictEqual(toJsonValue(simulateSession(input)), await recordOutput(input)),
    ),
    { seed, numRuns: runs },
  );
  console.log(`The session layer matches it on ${runs} random inputs (seed ${seed}).`);
}
