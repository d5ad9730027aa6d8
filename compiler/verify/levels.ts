import { failureStrings } from '#lib/i18n/level-failures.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { LANGUAGE_KEYS } from '../resources/levels/languages.ts';
import { readLevel } from '../resources/levels/read.ts';
import type { LearnerRuntime } from '../runtime/learner-runtime.ts';

const SOLUTION_SEEDS = [1, 4242];

/**
 * Requires each level's solutions to pass, its starters to fail, and its wrong loops to fail with their messages.
 * Returns the number of levels that were run.
 */
export async function verifyLevels(resources: CourseResources, runtime: LearnerRuntime): Promise<number> {
  const t = createTranslator(failureStrings, { language: 'en', strings: {} });
  let levelCount = 0;

  async function describeFailure({ scenarios }: Level, language: Language, code: string, seed = 1) {
    const results = await runtime.runLevel({ language, code, scenarios, seed });
    if (!results) return `a scenario: ${t('timedOut', { seconds: runtime.timeoutSeconds })}`;
    const failure = results.at(-1)?.failure;
    return failure && `"${scenarios[results.length - 1]?.name}": ${t(failure.key, failure.values)}`;
  }

  for (const name of resources.levels.files.keys()) {
    const loadedLevel = readLevel(resources, name);
    if (!loadedLevel) continue;
    levelCount++;
    const { level, yaml, starter, solution, otherSolutions, wrongLoops } = loadedLevel;
    for (const language of level.languages) {
      const key = LANGUAGE_KEYS[language];
      let failure: string | undefined;
      for (const seed of SOLUTION_SEEDS)
        failure ??= await describeFailure(level, language, solution[language] ?? '', seed);
      if (failure)
        yaml.addError(
          ['solution', key],
          `The ${key} solution fails ${failure}`,
          'Correct the solution or the scenario.',
        );
      if (!(await describeFailure(level, language, starter[language] ?? '')))
        yaml.addError(
          ['scenarios'],
          `The ${key} starter already passes this level.`,
          'Add a scenario that it fails.',
        );
    }
    for (const [index, { language, code }] of otherSolutions.entries()) {
      const failure = code && (await describeFailure(level, language, code));
      if (failure)
        yaml.addError(
          ['otherSolutions', index],
          `This solution fails ${failure}`,
          'Correct the solution or the scenario.',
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
  return levelCount;
}
