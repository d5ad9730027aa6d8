import { questionStrings } from '#lib/i18n/questions.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import { createNextStepQuiz } from '#machines/playback/quiz.ts';
import { hashContent } from '../../fs/course-directory.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, idSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';
import { describeChoiceQuestion } from '../task-details.ts';
import { omitUnusedFiles } from '../unused-files.ts';

export const whatNextWidget = defineWidget({
  name: 'WhatNext',
  propsSchema: createObjectSchema({ run: runNameSchema, id: idSchema, step: createCountSchema(100) }),
  minutes: 1,
  derivedIdSuffixes: ['-question', '-question-prompt'],
  loadData({ run: runName, id, step }, context) {
    const simulated = context.resources.simulateRun(runName, context.location);
    if (!simulated) return undefined;
    const { playback, run, highlightIndex } = simulated;
    if (run.retry)
      return reportError(
        context,
        `WhatNext cannot play "${runName}", which has a provider error.`,
        'Use a Stepper and a Question.',
      );
    if (playback.simulateThrough(step) < step)
      return reportError(
        context,
        `Run "${runName}" has no step after step ${step}.`,
        `Use a step up to ${playback.lastStepIndex}.`,
      );
    const { choices, correctIndex } = createNextStepQuiz(playback, step - 1);
    // The default storage key changes with the choices. These property names and their order are part of it.
    const choicesHash = hashContent(JSON.stringify({ choices, right: correctIndex })).slice(0, 6);
    return {
      ...omitUnusedFiles({ run, highlightIndex }),
      step,
      choices,
      correctIndex,
      answerId: id ?? `next-${run.name}-${step}-${choicesHash}`,
    };
  },
  listTasks: ({ answerId, run }, id) => [{ kind: 'answer', id: answerId, anchor: id, label: run.title }],
  describeTask({ choices, correctIndex, step }, { label }, locale) {
    const t = createTranslator(questionStrings, locale);
    const choiceLabels = choices.map((calls) => calls.join(' + ') || t('closing'));
    return {
      ...describeChoiceQuestion(choiceLabels, [correctIndex]),
      label: `${t('whatNext')} (${label}, step ${step})`,
    };
  },
});
