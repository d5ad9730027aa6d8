import { useState } from 'react';
import type { Answer } from '#lib/progress/records.ts';
import { saveSubmission } from '#lib/progress/submissions.ts';
import { useCourse } from '../../providers/course-provider.tsx';
import { useRecordKey, useStoredValue, useValueAt } from '../../providers/progress-provider.tsx';

/** Returns stored choices as indexes into the question as it is now. A question with an `id` may have been edited. */
function restoreChoices({ given, order }: Pick<Answer, 'given' | 'order'>, currentOrder?: number[]) {
  if (typeof given === 'string') return undefined;
  return order && currentOrder ? currentOrder.map((index) => given[order.indexOf(index)] ?? -1) : given;
}

/** Returns the draft choices, or else the stored ones. `order` is the source index of each case of a Sort. */
export function useChoices(
  id: string,
  expected: number[],
  isComplete: (given: number[]) => boolean,
  order?: number[],
) {
  const { store } = useCourse();
  const key = useRecordKey('answer', id);
  const [saved, save] = useValueAt(key);
  const [draft, saveDraft] = useStoredValue('choices', id);
  const [isInputMissing, setInputMissing] = useState(false);
  const isRight = (given: number[]) =>
    (order ? given : given.toSorted((a, b) => a - b)).join() === expected.join();
  const checked = draft || !saved ? undefined : saved.right ? expected : restoreChoices(saved, order);
  const given = (draft ? restoreChoices(draft, order) : checked) ?? [];
  function selectChoices(choices: number[]) {
    saveDraft({ given: choices, order });
    setInputMissing(false);
  }
  return {
    given,
    isChecked: checked !== undefined,
    right: checked && isRight(checked),
    isInputMissing,
    selectChoices,
    retry: () => selectChoices([]),
    check() {
      if (!isComplete(given)) return setInputMissing(true);
      const answer = { given, right: isRight(given), order };
      saveSubmission(store, key, answer);
      save(answer);
      saveDraft(null);
    },
  };
}
