import {
  BEHAVIOURS,
  createTurns,
  SCRIPTED_MODELS,
  selectBehaviour,
} from '#machines/evals/scripted-models.ts';
import { EVAL_TASKS } from '#machines/evals/tasks.ts';

const MAX_SEED_COUNT = 50;

/** Returns the download's eval-suite.json: the tasks, and what each scripted model does on each seed. */
export const createEvalSuite = () => ({
  maxSeedCount: MAX_SEED_COUNT,
  tasks: EVAL_TASKS.map(({ name, language, prompt, files, hiddenTests }) => ({
    name,
    language,
    prompt,
    files,
    hiddenTests,
  })),
  scripts: Object.fromEntries(
    EVAL_TASKS.map((task) => [task.name, BEHAVIOURS.map((behaviour) => createTurns(task, behaviour))]),
  ),
  /** By model and task: one digit for each seed, which is an index into the task's `scripts`. */
  models: Object.fromEntries(
    Object.entries(SCRIPTED_MODELS).map(([name, model]) => [
      name,
      Object.fromEntries(
        EVAL_TASKS.map((task) => [
          task.name,
          Array.from({ length: MAX_SEED_COUNT }, (_, seed) =>
            BEHAVIOURS.indexOf(selectBehaviour(model, task, seed)),
          ).join(''),
        ]),
      ),
    ]),
  ),
});
