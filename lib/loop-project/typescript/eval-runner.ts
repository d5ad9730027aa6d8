/** The text of each file, by path. */
export type Files = Record<string, string>;
export type Task = { name: string; prompt: string; files: Files; hiddenTests: Files };
/** The tokens of one model call, or the prices of a million tokens. */
export type Usage = { input: number; output: number };
export type Report = { trialCount: number; passRate: number; meanTurns: number; meanCost: number };

export interface Executor {
  /** Runs the agent, which changes `files` in place. `usage` has an entry for each turn. */
  runAgent(prompt: string, files: Files, seed: number): Promise<{ text: string; usage: Usage[] }>;
  /** Resolves to whether the test files at `paths` pass. */
  runTests(files: Files, paths: string[]): Promise<boolean>;
}

/** Runs one trial for each task and seed. */
export async function runEval(tasks: Task[], seeds: number[], executor: Executor, prices: Usage) {
  let [passCount, turnCount, cost] = [0, 0, 0];
  for (const task of tasks)
    for (const seed of seeds) {
      const files = { ...task.files };
      const { usage } = await executor.runAgent(task.prompt, files, seed);
      const paths = Object.keys(task.hiddenTests);
      if (await executor.runTests({ ...files, ...task.hiddenTests }, paths)) passCount++;
      turnCount += usage.length;
      for (const { input, output } of usage) cost += (input * prices.input + output * prices.output) / 1e6;
    }
  const trialCount = tasks.length * seeds.length;
  return {
    trialCount,
    passRate: passCount / trialCount,
    meanTurns: turnCount / trialCount,
    meanCost: cost / trialCount,
  };
}

/** Returns whether the pass rates differ by more than two standard errors. */
export function isSignificant(a: Report, b: Report) {
  const pooledRate = (a.passRate * a.trialCount + b.passRate * b.trialCount) / (a.trialCount + b.trialCount);
  const variance = pooledRate * (1 - pooledRate) * (1 / a.trialCount + 1 / b.trialCount);
  return Math.abs(a.passRate - b.passRate) > 2 * Math.sqrt(variance);
}
