import { LevelGrader, type ScenarioResult } from '#machines/levels/grader.ts';
import { getFileName } from '#machines/levels/parts/registry.ts';
import type { LevelSubmission } from '../protocol.ts';
import type { Engines } from '../shell.ts';
import { runDriver } from './run-driver.ts';

/** Runs a learner's loop against each scenario until one fails. Returns the results and what the code printed. */
export async function runLevel(
  { language, code, scenarios, seed }: LevelSubmission,
  engines: Engines,
  onResult?: (result: ScenarioResult) => void,
) {
  const grader = new LevelGrader(scenarios, seed, onResult);
  const fileName = getFileName(scenarios[0], language);
  const {
    output,
    endlessLine: line,
    error,
  } = await runDriver({ language, code, fileName }, engines, (message) => grader.handleMessage(message));
  // The process ended although the function neither returned nor threw.
  if (!grader.isFinished)
    grader.finishScenario(
      line ? { key: 'endlessLoop', values: { line } } : { key: 'exception', values: { error } },
      Boolean(line),
    );
  return { results: grader.results, output };
}
