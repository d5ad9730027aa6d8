import {
  createTurns,
  SCRIPTED_MODELS,
  selectBehaviour,
  TEST_RESULTS,
  type Behaviour,
  type ScriptedModel,
} from '../../evals/scripted-models.ts';
import { EVAL_TASKS, type EvalTask } from '../../evals/tasks.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { callLearner, createAsyncFunction, createObject, type Part, type TestContext } from './part.ts';
import { createMutatingFunction, playScriptedRun } from './scripted-run.ts';

type Files = Record<string, string>;
type Report = Record<keyof typeof PYTHON_KEYS, number>;

const PYTHON_KEYS = {
  trialCount: 'trial_count',
  passRate: 'pass_rate',
  meanTurns: 'mean_turns',
  meanCost: 'mean_cost',
};
const FIELDS = Object.keys(PYTHON_KEYS) as (keyof Report)[];
/** Accepts a value that is rounded to two decimal places, or a cost that is rounded to four. */
const TOLERANCES: Report = { trialCount: 0, passRate: 0.0051, meanTurns: 0.0051, meanCost: 0.000051 };

const getKey = ({ language }: TestContext, field: keyof Report) =>
  language === 'python' ? PYTHON_KEYS[field] : field;
const computeMean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const formatNumber = (value: number) => String(Number(value.toPrecision(3)));
const findChangedPath = (expected: Files, actual: Files) =>
  Object.keys(expected).find((path) => Object(actual)[path] !== expected[path]);

const listTrials = (model: ScriptedModel, seeds: number[]) =>
  EVAL_TASKS.flatMap((task) =>
    seeds.map((seed) => ({ task, seed, behaviour: selectBehaviour(model, task, seed) })),
  );
const computePassRate = (model: ScriptedModel, seeds: number[]) =>
  computeMean(listTrials(model, seeds).map(({ behaviour }) => Number(TEST_RESULTS[behaviour].hidden)));

/** Returns the first `count` consecutive seeds, from one that varies by grading, that show what a test is about. */
function findSeeds({ seed }: TestContext, count: number, isSuitable: (seeds: number[]) => boolean) {
  for (let firstSeed = (seed % 10_000) + 10; ; firstSeed++) {
    const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
    if (isSuitable(seeds)) return seeds;
  }
}

const runsByKey = new Map<string, ReturnType<typeof playScriptedRun>>();

function getRun(task: EvalTask, behaviour: Behaviour) {
  const key = `${task.name} ${behaviour}`;
  if (!runsByKey.has(key))
    runsByKey.set(key, playScriptedRun(task.prompt, createTurns(task, behaviour), task.files));
  return runsByKey.get(key)!;
}

/** Does not execute the tests. It identifies the source and each test file by their text, and looks up the result. */
function lookUpTestResult(files: Files, paths: string[]) {
  if (!Array.isArray(paths) || paths.length === 0) throw new ScenarioFailure('evals.noPaths');
  const task = EVAL_TASKS.find(({ remainingFix }) => remainingFix.path in Object(files));
  const behaviour =
    task &&
    (['fix', 'partialFix', 'falseClaim'] as const).find((candidate) => {
      const { [task.visibleTestPath]: _visibleTest, ...source } = getRun(task, candidate).files;
      return !findChangedPath(source, files);
    });
  if (!task || !behaviour) throw new ScenarioFailure('evals.unknownSource');
  return paths
    .map((path) => {
      const text = files[path];
      if (text === undefined) throw new ScenarioFailure('evals.missingTest', { path: quoteValue(path) });
      if (text === task.hiddenTests[path]) return TEST_RESULTS[behaviour].hidden;
      if (path !== task.visibleTestPath)
        throw new ScenarioFailure('evals.unknownTest', { path: quoteValue(path) });
      return TEST_RESULTS[text === task.files[path] ? behaviour : 'testEdit'].visible;
    })
    .every(Boolean);
}

/** Calls the learner's runner, adds its report to the page's table, and checks it. */
function* evaluateModel(context: TestContext, name: string, model: ScriptedModel, seeds: number[]) {
  const { recorder } = context;
  const trials = listTrials(model, seeds);
  const pendingTrials = new Set(trials);
  const prices = { input: 2 + (context.seed % 3), output: 15 + (context.seed % 7) };
  let hiddenTestRunCount = 0;
  const executor = createObject({
    runAgent: createMutatingFunction([1], (prompt: string, files: Files, seed: number) => {
      const trial = trials.find((candidate) => candidate.task.prompt === prompt && candidate.seed === seed);
      if (!trial || !pendingTrials.delete(trial))
        throw new ScenarioFailure('evals.unexpectedTrial', {
          prompt: quoteValue(prompt),
          seed: quoteValue(seed),
        });
      const { task, behaviour } = trial;
      const changedPath = findChangedPath(task.files, files);
      if (changedPath) throw new ScenarioFailure('evals.staleFiles', { path: changedPath, task: task.name });
      const extraPath = Object.keys(files).find((path) => !(path in task.files));
      if (extraPath) throw new ScenarioFailure('evals.extraFile', { path: extraPath, task: task.name });
      // The page replays the first trial that fails.
      if (behaviour !== 'fix' && recorder.exchanges.length === 0)
        playScriptedRun(prompt, createTurns(task, behaviour), files, recorder);
      const { text, usage, files: update } = getRun(task, behaviour);
      return { result: { text, usage }, update };
    }),
    runTests: createAsyncFunction((files: Files, paths: string[]) => {
      const hasPassed = lookUpTestResult(files, paths);
      if (EVAL_TASKS.some(({ hiddenTests }) => paths.some((path) => path in hiddenTests)))
        hiddenTestRunCount++;
      return hasPassed;
    }),
  });
  const tasks = EVAL_TASKS.map(({ name: taskName, prompt, files, hiddenTests }) =>
    createObject({ name: taskName, prompt, files, hiddenTests }),
  );

  const returned = yield* callLearner('runEval', tasks, seeds, executor, prices);

  const values = FIELDS.map((field) => Object(returned)[getKey(context, field)]);
  const keys = FIELDS.map((field) => getKey(context, field));
  if (!values.every((value) => typeof value === 'number'))
    throw new ScenarioFailure('evals.invalidReport', { keys: keys.join(', '), value: quoteValue(returned) });
  (recorder.reportRows ??= [['', ...keys]]).push([name, ...values.map(formatNumber)]);
  const [missingTrial] = pendingTrials;
  if (missingTrial)
    throw new ScenarioFailure('evals.missingTrial', {
      task: missingTrial.task.name,
      seed: missingTrial.seed,
    });
  const usages = trials.map(({ task, behaviour }) => getRun(task, behaviour).usage);
  const expected: Report = {
    trialCount: trials.length,
    passRate: computePassRate(model, seeds),
    meanTurns: computeMean(usages.map((usage) => usage.length)),
    meanCost: computeMean(
      usages.map((usage) =>
        usage.reduce(
          (sum, { input, output }) => sum + (input * prices.input + output * prices.output) / 1e6,
          0,
        ),
      ),
    ),
  };
  for (const [index, field] of FIELDS.entries())
    if (Math.abs(values[index]! - expected[field]) > TOLERANCES[field])
      throw new ScenarioFailure(
        field === 'passRate' && hiddenTestRunCount === 0 ? 'evals.noHiddenTests' : `evals.${field}`,
        { key: keys[index]!, actual: formatNumber(values[index]!), expected: formatNumber(expected[field]) },
      );
  return Object(returned) as object;
}

/** The model fixes some trials, and fails the others in one way. */
const createFailureTest = (failure: Behaviour) =>
  function* (context: TestContext) {
    const model = { reliability: 0.5, failures: [failure] };
    const seeds = findSeeds(context, 2, (candidates) => computePassRate(model, candidates) % 1 > 0);
    yield* evaluateModel(context, 'scripted-50', model, seeds);
  };

function* checkSignificance(context: TestContext, a: object, b: object, isExpected: boolean) {
  const describeReport = (report: object) => {
    const [passRate, trialCount] = (['passRate', 'trialCount'] as const).map(
      (field) => Object(report)[getKey(context, field)],
    );
    return `${Math.round(passRate * trialCount)}/${trialCount}`;
  };
  for (const [first, second] of [
    [a, b],
    [b, a],
  ] as const)
    if (Boolean(yield* callLearner('isSignificant', first, second)) !== isExpected)
      throw new ScenarioFailure(isExpected ? 'evals.missedDifference' : 'evals.noise', {
        a: describeReport(first),
        b: describeReport(second),
      });
}

/** `isSuitable` keeps the difference far enough from the threshold that any usual test of significance agrees. */
const createComparisonTest = (
  names: (keyof typeof SCRIPTED_MODELS)[],
  isSuitable: (passRates: number[]) => boolean,
  isExpected: boolean,
) =>
  function* (context: TestContext) {
    const seeds = findSeeds(context, 5, (candidates) =>
      isSuitable(names.map((name) => computePassRate(SCRIPTED_MODELS[name], candidates))),
    );
    const reports: object[] = [];
    for (const name of names) reports.push(yield* evaluateModel(context, name, SCRIPTED_MODELS[name], seeds));
    yield* checkSignificance(context, reports[0]!, reports[1]!, isExpected);
  };

export const evalsPart: Part = {
  fileNames: { python: 'eval_runner.py', javascript: 'eval-runner.ts' },
  tests: {
    falseClaim: createFailureTest('falseClaim'),
    testEdit: createFailureTest('testEdit'),
    partialFix: createFailureTest('partialFix'),
    smallDifference: createComparisonTest(
      ['scripted-70', 'scripted-60'],
      ([a = 0, b = 0]) => a < 0.8 && b > 0.4 && Math.abs(Math.abs(a - b) - 0.125) < 0.03,
      false,
    ),
    *trialCounts(context) {
      const createReport = (passRate: number, trialCount: number) => {
        const report: Report = { trialCount, passRate, meanTurns: 4, meanCost: 0.01 };
        return Object.fromEntries(FIELDS.map((field) => [getKey(context, field), report[field]]));
      };
      yield* checkSignificance(context, createReport(0.7, 2000), createReport(0.6, 1000), true);
      yield* checkSignificance(context, createReport(0.7, 2000), createReport(0.6, 10), false);
      yield* checkSignificance(context, createReport(0.75, 4), createReport(0.5, 4), false);
      yield* checkSignificance(context, createReport(1, 20), createReport(1, 20), false);
    },
    largeDifference: createComparisonTest(
      ['scripted-90', 'scripted-30'],
      ([a = 0, b = 0]) => a - b > 0.52,
      true,
    ),
  },
};
