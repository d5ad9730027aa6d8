import { runEval, type Files, type Report, type Usage } from '#lib/loop-project/typescript/eval-runner.ts';
import { EVAL_TASKS, type EvalTask } from '#machines/evals/tasks.ts';
import type { CommandRunner } from '#machines/practice/attempt.ts';
import { gradeSubmission, type Verdict } from '#machines/practice/grading.ts';

export interface ExerciseEvalOptions {
  tasks?: EvalTask[];
  seeds: number[];
  /** In dollars for a million tokens. */
  prices: Usage;
  /** Runs the agent on `task.prompt` and `files`. Resolves to the final files, and the usage of each turn. */
  runAgent(task: EvalTask, files: Files, seed: number): Promise<{ files: Files; usage: Usage[] }>;
  /** Resolves to the runner of one trial's hidden tests. */
  createTestRunner(task: EvalTask): CommandRunner | Promise<CommandRunner>;
  onTrial?(trial: Verdict & { task: EvalTask; seed: number; usage: Usage[] }): void;
}

/** Runs the example runner of the `evals` level with the exercises' real hidden tests. It rejects if a callback does. */
export function runExerciseEval({ tasks = EVAL_TASKS, ...options }: ExerciseEvalOptions): Promise<Report> {
  let trial: { task: EvalTask; seed: number; usage: Usage[] };
  return runEval(
    tasks,
    options.seeds,
    {
      async runAgent(prompt, files, seed) {
        const task = tasks.find((candidate) => candidate.prompt === prompt)!;
        const { files: finalFiles, usage } = await options.runAgent(task, { ...files }, seed);
        for (const path of Object.keys(files)) delete files[path];
        Object.assign(files, finalFiles);
        trial = { task, seed, usage };
        return { text: '', usage };
      },
      async runTests(files) {
        const runCommand = await options.createTestRunner(trial.task);
        const verdict = await gradeSubmission(
          new Map(Object.entries(files)),
          trial.task.hiddenTests,
          runCommand,
        );
        options.onTrial?.({ ...trial, ...verdict });
        return verdict.passed;
      },
    },
    options.prices,
  );
}
