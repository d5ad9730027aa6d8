title: 'Measure your agent'
part: evals
hints:
  - 'Loop over the tasks and, inside that, over the seeds. Copy the task’s files inside the inner loop, because the agent changes the copy that it is given.'
  - 'After the agent returns, merge the task’s hidden tests into the trial’s files, and run the tests with the hidden tests’ paths. Ignore the agent’s text.'
  - 'Add up turns and cost for every trial, passed or not, and divide by the number of trials. Divide tokens by a million before you apply a price.'
  - 'For the pooled rate, multiply each pass rate by its trial count, add the two, and divide by the total number of trials.'
tests:
  falseClaim: The model claims a fix that it did not make
  testEdit: The model edits the test
  partialFix: The model fixes only what the visible test checks
  smallDifference: Two agents differ by less than the noise
  trialCounts: The same rates come from few or many trials
  largeDifference: One agent is clearly better
starter:
  python: |
    import math


    def run_eval(tasks, seeds, executor, prices):
        pass_count = 0
        for task in tasks:
            # This runs each task once, and trusts the model's own account.
            result = executor.run_agent(task.prompt, task.files, seeds[0])
            if "tests pass" in result["text"]:
                pass_count += 1
        return {"trial_count": len(tasks), "pass_rate": pass_count / len(tasks), "mean_turns": 0, "mean_cost": 0}


    def is_significant(a, b):
        return a["pass_rate"] != b["pass_rate"]
  typescript: |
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

    export async function runEval(tasks: Task[], seeds: number[], executor: Executor, prices: Usage) {
      let passCount = 0;
      for (const task of tasks) {
        // This runs each task once, and trusts the model's own account.
        const { text } = await executor.runAgent(task.prompt, task.files, seeds[0]);
        if (text.includes('tests pass')) passCount++;
      }
      return { trialCount: tasks.length, passRate: passCount / tasks.length, meanTurns: 0, meanCost: 0 };
    }

    export function isSignificant(a: Report, b: Report) {
      return a.passRate !== b.passRate;
    }
otherSolutions:
  - language: python
    code: |
      import copy
      from itertools import product
      from statistics import fmean

      def run_trial(task, seed, executor, prices):
          files = copy.deepcopy(task.files)
          usage = executor.run_agent(task.prompt, files, seed)["usage"]
          files.update(task.hidden_tests)
          has_passed = all(executor.run_tests(files, [path]) for path in task.hidden_tests)
          return has_passed, len(usage), sum(turn[key] * prices[key] for turn in usage for key in prices) / 1_000_000

      def run_eval(tasks, seeds, executor, prices):
          rows = [run_trial(task, seed, executor, prices) for seed, task in product(seeds, tasks)]
          means = [round(fmean(column), 4) for column in zip(*rows)]
          return dict(zip(["pass_rate", "mean_turns", "mean_cost"], means), trial_count=len(rows))

      def is_significant(a, b):
          variance = sum(report["pass_rate"] * (1 - report["pass_rate"]) / report["trial_count"] for report in (a, b))
          return (a["pass_rate"] - b["pass_rate"]) ** 2 > 1.96**2 * variance
  - language: python
    code: |
      from collections import Counter

      def run_eval(tasks, seeds, executor, prices):
          trials, tokens, turn_count = [], Counter(), 0
          for task in tasks:
              for seed in seeds:
                  files = {**task.files}
                  for usage in executor.run_agent(task.prompt, files, seed)["usage"]:
                      tokens.update(usage)
                      turn_count += 1
                  trials.append({**files, **task.hidden_tests})
          failures = [files for files in trials if not executor.run_tests(files, [path for path in files if "test" in path])]
          count = len(trials)
          cost = (tokens["input"] * prices["input"] + tokens["output"] * prices["output"]) / 1e6
          return {"trial_count": count, "pass_rate": 1 - len(failures) / count, "mean_turns": turn_count / count, "mean_cost": cost / count, "failure_count": len(failures)}

      def is_significant(a, b):
          return abs(a["pass_rate"] - b["pass_rate"]) > (1 / a["trial_count"] + 1 / b["trial_count"]) ** 0.5
  - language: typescript
    code: |
      export async function runEval(tasks, seeds, { runAgent, runTests }, prices) {
        const runTrial = async (task, seed) => {
          const files = Object.fromEntries(Object.entries(task.files));
          const { usage } = await runAgent(task.prompt, files, seed);
          const hasPassed = await runTests(Object.assign(files, task.hiddenTests), Object.keys(task.hiddenTests));
          const cost = usage.reduce((sum, turn) => sum + turn.input * prices.input + turn.output * prices.output, 0);
          return [Number(hasPassed), usage.length, cost / 1e6];
        };
        const rows = await Promise.all(seeds.flatMap((seed) => tasks.map((task) => runTrial(task, seed))));
        const [passRate, meanTurns, meanCost] = [0, 1, 2].map((index) => rows.reduce((sum, row) => sum + row[index], 0) / rows.length);
        return { trialCount: rows.length, passRate, meanTurns, meanCost };
      }
      const getVariance = ({ passRate, trialCount }) => (passRate * (1 - passRate)) / trialCount;
      export const isSignificant = (a, b) => (a.passRate - b.passRate) ** 2 > 1.96 ** 2 * (getVariance(a) + getVariance(b));
  - language: typescript
    code: |
      export async function runEval(tasks, seeds, executor, prices) {
        const [trials, turns] = [[], []];
        for (const task of tasks)
          for (const seed of seeds) {
            const files = { ...task.files };
            turns.push(...(await executor.runAgent(task.prompt, files, seed)).usage);
            trials.push({ ...files, ...task.hiddenTests });
          }
        const report = { trialCount: trials.length, passRate: 0, meanTurns: turns.length / trials.length, meanCost: 0 };
        for (const files of trials)
          if (await executor.runTests(files, Object.keys(files).filter((path) => path.includes('test')))) report.passRate += 1 / trials.length;
        for (const turn of turns) for (const key in prices) report.meanCost += (turn[key] * prices[key]) / 1e6 / trials.length;
        return report;
      }
      export const isSignificant = (a, b) => Math.abs(a.passRate - b.passRate) > Math.sqrt(1 / a.trialCount + 1 / b.trialCount);
wrongLoops:
  - language: python
    message: 'give each trial a fresh copy'
    edits:
      - oldText: 'dict(task.files)'
        newText: 'task.files'
  - language: typescript
    message: 'give each trial a fresh copy'
    edits:
      - oldText: '{ ...task.files }'
        newText: 'task.files'
  - language: python
    message: 'add the hidden tests after it has finished'
    edits:
      - oldText: 'dict(task.files)'
        newText: 'task.files | task.hidden_tests'
  - language: typescript
    message: 'add the hidden tests after it has finished'
    edits:
      - oldText: '{ ...task.files }'
        newText: '{ ...task.files, ...task.hiddenTests }'
  - language: python
    message: 'no hidden test was run'
    edits:
      - oldText: 'list(task.hidden_tests)'
        newText: '[path for path in files if "test" in path]'
  - language: typescript
    message: 'no hidden test was run'
    edits:
      - oldText: 'Object.keys(task.hiddenTests)'
        newText: 'Object.keys(files).filter((path) => path.includes(''test''))'
  - language: python
    message: 'whose final files pass'
    edits:
      - oldText: 'files | task.hidden_tests'
        newText: 'task.files | task.hidden_tests'
  - language: typescript
    message: 'whose final files pass'
    edits:
      - oldText: '{ ...files, ...task.hiddenTests }'
        newText: '{ ...task.files, ...task.hiddenTests }'
  - language: python
    message: 'Run every task with every seed'
    edits:
      - oldText: 'in seeds:'
        newText: 'in seeds[:1]:'
  - language: typescript
    message: 'Run every task with every seed'
    edits:
      - oldText: 'of seeds)'
        newText: 'of seeds.slice(0, 1))'
  - language: python
    message: 'including those of failed trials'
    edits:
      - oldText: 'cost / trial_count'
        newText: 'cost / pass_count'
  - language: typescript
    message: 'including those of failed trials'
    edits:
      - oldText: 'cost / trialCount'
        newText: 'cost / passCount'
  - language: python
    message: 'chance often produces'
    edits:
      - oldText: '2 * math.sqrt(variance)'
        newText: '0.05'
  - language: typescript
    message: 'chance often produces'
    edits:
      - oldText: '2 * Math.sqrt(variance)'
        newText: '0.05'
  - language: python
    message: 'more than two standard errors apart'
    edits:
      - oldText: '2 * math.sqrt(variance)'
        newText: '0.3'
  - language: typescript
    message: 'more than two standard errors apart'
    edits:
      - oldText: '2 * Math.sqrt(variance)'
        newText: '0.3'
