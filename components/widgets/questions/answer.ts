import { useState } from 'react';
import type { Answer } from '#lib/progress/records.ts';
import { useStoredValue } from '../../providers/progress-provider.tsx';

/** The choices of a stored answer, as indexes into the question as it is now. A question with an `id` may have been edited. */
function restoreChoices({ given, right, order }: Answer, expected: number[], currentOrder?: number[]) {
  if (right) return expected;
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
  const [saved, save] = useStoredValue('answer', id);
  const [draft, setDraft] = useState<{ given: number[]; isNagged?: boolean }>();
  const isRight = (given: number[]) =>
    (order ? given : given.toSorted((a, b) => a - b)).join() === expected.join();
  const checked = !draft && saved ? restoreChoices(saved, expected, order) : undefined;
  const given = draft?.given ?? checked ?? [];
  return {
    given,
    isChecked: checked !== undefined,
    right: checked && isRight(checked),
    isNagged: draft?.isNagged,
    choose: (next: number[]) => setDraft({ given: next }),
    retry: () => setDraft({ given: [] }),
    check() {
      if (!isComplete(given)) return setDraft({ given, isNagged: true });
      save({ given, right: isRight(given), order });
      setDraft(undefined);
    },
  };
}
