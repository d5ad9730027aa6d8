import { levelStrings } from '#lib/i18n/levels.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { readLevel } from '../resources/levels/read.ts';

const LANGUAGE_KEYS = { python: 'python', javascript: 'typescript' } as const;
const SOLUTION_SEEDS = [1, 4242];

/** Requires each level's solutions to pass, its starters to fail, and its wrong loops to fail with their messages. */
export async function verifyLevels(resources: CourseResources) {
  if (resources.levels.files.size === 0) return;
  // The engines are large, and most courses have no levels.
  const [{ createNodeEngines }, { runLevel }] = await Promise.all([
    import('../runtime/node-runner.ts'),
    import('#workers/shell/levels/run-level.ts'),
  ]);
  const engines = createNodeEngines();
  const t = createTranslator(levelStrings, { language: 'en', strings: {} });

  async function describeFailure({ scenarios }: Level, language: Language, code: string, seed = 1) {
    const { results } = await runLevel({ language, code, scenarios, seed }, engines);
    const failure = results.at(-1)?.failure;
    return failure && `"${scenarios[results.length - 1]?.name}": ${t(failure.key, failure.values)}`;
  }

  for (const name of resources.levels.files.keys()) {
    const loadedLevel = readLevel(resources, name);
    if (!loadedLevel) continue;
    const { level, yaml, wrongLoops } = loadedLevel;
    for (const language of ['python', 'javascript'] as const) {
      const key = LANGUAGE_KEYS[language];
      let failure: string | undefined;
      for (const seed of SOLUTION_SEEDS)
        failure ??= await describeFailure(level, language, level.solution[language], seed);
      if (failure)
        yaml.addError(
          ['solution', key],
          `The ${key} solution fails ${failure}`,
          'Correct the solution or the scenario.',
        );
      if (!(await describeFailure(level, language, level.starter[language])))
        yaml.addError(
          ['scenarios'],
          `The ${key} starter already passes this level.`,
          'Add a scenario that it fails.',
        );
    }
    for (const [index, { language, code, message }] of wrongLoops.entries()) {
      const failure = code && (await describeFailure(level, language, code));
      if (failure === undefined)
        yaml.addError(
          ['wrongLoops', index],
          'This wrong loop passes the level.',
          'Add a scenario that it fails.',
        );
      else if (failure && !failure.includes(message))
        yaml.addError(
          ['wrongLoops', index, 'message'],
          `This wrong loop fails with another message, in ${failure}`,
          'Correct "message" or the scenario.',
        );
    }
  }
}
