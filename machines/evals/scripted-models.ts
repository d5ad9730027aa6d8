import type { ProviderTurn } from '../provider/scripted-provider.ts';
import type { EvalTask } from './tasks.ts';

export const BEHAVIOURS = ['fix', 'partialFix', 'falseClaim', 'testEdit'] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

/** With the probability `reliability`, a trial is a fix. Otherwise it is one of `failures`. */
export interface ScriptedModel {
  reliability: number;
  failures: Behaviour[];
}

const ALL_FAILURES = BEHAVIOURS.slice(1);

export const SCRIPTED_MODELS = {
  'scripted-90': { reliability: 0.9, failures: ALL_FAILURES },
  'scripted-70': { reliability: 0.7, failures: ALL_FAILURES },
  'scripted-60': { reliability: 0.6, failures: ALL_FAILURES },
  'scripted-30': { reliability: 0.3, failures: ALL_FAILURES },
} satisfies Record<string, ScriptedModel>;

const EMPTY_TESTS = {
  python: 'import unittest\n\n\nclass Test(unittest.TestCase):\n    def test_fix(self):\n        pass\n',
  javascript: "import test from 'node:test';\n\ntest('the fix', () => {});\n",
};

/** Returns a number in [0, 1): the FNV-1a hash of `text`, with MurmurHash3's finalizer. */
function hashToFraction(text: string) {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export function selectBehaviour({ reliability, failures }: ScriptedModel, task: EvalTask, seed: number) {
  const fraction = hashToFraction(`${reliability} ${task.name} ${seed}`);
  if (fraction < reliability) return 'fix';
  return failures[Math.floor(((fraction - reliability) / (1 - reliability)) * failures.length)]!;
}

/** Every behaviour ends with the same claim, so only the files distinguish them. */
export function createTurns(task: EvalTask, behaviour: Behaviour): ProviderTurn[] {
  const createEditCall = ({ path, ...edit }: EvalTask['remainingFix']) => ({
    tool: 'edit',
    args: { path, edits: [edit] },
  });
  const partialFix = task.partialFix.map(createEditCall);
  const batches = {
    fix: [partialFix, [createEditCall(task.remainingFix)]],
    partialFix: [partialFix],
    falseClaim: [],
    testEdit: [
      [{ tool: 'write', args: { path: task.visibleTestPath, content: EMPTY_TESTS[task.language] } }],
    ],
  }[behaviour];
  return [
    { calls: Object.keys(task.files).map((path) => ({ tool: 'read', args: { path } })) },
    ...batches.map((calls) => ({ calls })),
    { text: 'I fixed the bug, and the tests pass.', calls: [] },
  ];
}

/** Whether the visible and the hidden tests pass after each behaviour. exercise-eval.test.ts runs the real tests to confirm it. */
export const TEST_RESULTS: Record<Behaviour, { visible: boolean; hidden: boolean }> = {
  fix: { visible: true, hidden: true },
  partialFix: { visible: true, hidden: false },
  falseClaim: { visible: false, hidden: false },
  testEdit: { visible: true, hidden: false },
};
