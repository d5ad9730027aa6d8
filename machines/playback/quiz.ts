import { getPrimaryArgument } from '../trace/calls.ts';
import type { Playback } from './playback.ts';

/** The calls of a step, as `tool subject`. An empty list represents a closing answer. */
export type QuizChoice = string[];

const MAX_CHOICES = 4;

/**
 * Returns the choices for the step after `stepIndex`: the actual step, a closing answer, and other steps of the run.
 */
export function createNextStepQuiz(
  playback: Playback,
  stepIndex: number,
): { choices: QuizChoice[]; correctIndex: number } {
  const getChoice = (choiceStepIndex: number): QuizChoice =>
    playback.getStep(choiceStepIndex).calls.map(({ call }) => `${call.tool} ${getPrimaryArgument(call)}`);
  const nearestFirst = [...playback.steps.keys()]
    .slice(1)
    .sort((a, b) => Math.abs(a - stepIndex) - Math.abs(b - stepIndex));
  const correctChoice = getChoice(stepIndex + 1);
  const distinct = new Map(
    [correctChoice, [], ...nearestFirst.map(getChoice)].map((choice) => [choice.join('\n'), choice]),
  );
  const keys = [...distinct.keys()].slice(0, MAX_CHOICES).sort().reverse();
  return {
    choices: keys.map((key) => distinct.get(key) ?? []),
    correctIndex: keys.indexOf(correctChoice.join('\n')),
  };
}
