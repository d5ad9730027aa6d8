import { useEffect, useMemo, useState } from 'react';
import type { ScriptedTurn } from '#machines/types/run-script.ts';

const importClassifier = () => import('#machines/command-analysis/command-classification.ts');

/** Returns `turns` with a beat on each shell call. Stored attempts have none, and the shell parser loads on demand. */
export function useCommandBeats(turns: ScriptedTurn[]): ScriptedTurn[] {
  const [classifier, setClassifier] = useState<Awaited<ReturnType<typeof importClassifier>>>();
  const hasTurns = turns.length > 0;
  useEffect(() => {
    // If the request fails, each shell call keeps the tool's default beat.
    if (hasTurns) importClassifier().then(setClassifier, () => {});
  }, [hasTurns]);
  return useMemo(
    () =>
      classifier
        ? turns.map((turn) => ({ ...turn, calls: turn.calls.map(classifier.addCommandBeat) }))
        : turns,
    [classifier, turns],
  );
}
