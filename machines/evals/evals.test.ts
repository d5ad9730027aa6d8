import { describe, expect, test } from 'vitest';
import { playScriptedRun } from '../levels/parts/scripted-run.ts';
import { BEHAVIOURS, createTurns, SCRIPTED_MODELS, selectBehaviour } from './scripted-models.ts';
import { EVAL_TASKS } from './tasks.ts';

describe.each(Object.entries(SCRIPTED_MODELS))('%s', (_name, model) => {
  const behaviours = EVAL_TASKS.flatMap((task) =>
    Array.from({ length: 1000 }, (_, seed) => selectBehaviour(model, task, seed)),
  );

  test('fixes the share of trials that its name states', () => {
    const fixCount = behaviours.filter((behaviour) => behaviour === 'fix').length;
    expect(Math.abs(fixCount / behaviours.length - model.reliability)).toBeLessThan(0.025);
  });

  test('has every behaviour', () => expect(new Set(behaviours)).toEqual(new Set(BEHAVIOURS)));
});

test.each(EVAL_TASKS)('each behaviour leaves different files in $name', (task) => {
  const results = BEHAVIOURS.map((behaviour) =>
    JSON.stringify(playScriptedRun(task.prompt, createTurns(task, behaviour), task.files).files),
  );
  expect(new Set(results).size).toBe(BEHAVIOURS.length);
});
