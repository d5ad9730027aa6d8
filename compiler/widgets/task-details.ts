import type { Answer } from '#lib/progress/records.ts';

/** `written` is a question that the learner marks. */
export type TaskCategory = 'question' | 'written' | 'goal' | 'exercise' | 'level';

/** How the class report presents a task. */
export interface TaskDetails {
  category: TaskCategory;
  /** Replaces the task's own label. */
  label?: string;
  /** The text of each correct choice or placement of a question. */
  correctChoices?: string[];
  /** Describes each mistake in an incorrect answer to a question. */
  listMistakes?: (answer: Answer) => string[];
}

export function describeChoiceQuestion(choices: string[], correctIndexes: number[]): TaskDetails {
  function listMistakes({ given }: Answer): string[] {
    if (typeof given === 'string' || given.some((index) => choices[index] === undefined)) return [];
    return choices.flatMap((choice, index) => {
      if (!correctIndexes.includes(index)) return given.includes(index) ? choice : [];
      return correctIndexes.length > 1 && !given.includes(index) ? `Omitted: ${choice}` : [];
    });
  }
  const correctChoices = choices.filter((_, index) => correctIndexes.includes(index));
  return { category: 'question', correctChoices, listMistakes };
}
