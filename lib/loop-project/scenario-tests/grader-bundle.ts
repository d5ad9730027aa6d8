/** The entry point of `grader.js`, a script without imports that runs in Node and in Python's QuickJS. */
import './text-encoding.ts';
import { LevelGrader } from '#machines/levels/grader.ts';
import type { Failure } from '#machines/levels/failure.ts';
import { generateSeed } from './seed.ts';
import type { LevelScenario } from '#machines/levels/scenario.ts';
import { formatReport } from './report.ts';

/** Returns a function from a driver's message to the reply, both JSON text. `onResult` receives `null` for a pass. */
function createGrader(scenarios: LevelScenario[], seed: number, onResult: (failure: Failure | null) => void) {
  const grader = new LevelGrader(scenarios, seed, ({ failure }) => onResult(failure ?? null));
  return (message: string) => JSON.stringify(grader.handleMessage(JSON.parse(message)));
}

const selectSeed = (text = '') => (/^\d{1,9}$/.test(text) ? Number(text) : generateSeed());

Object.assign(globalThis, { scenarioTests: { createGrader, formatReport, selectSeed } });
