import { useEffect, useMemo } from 'react';
import { fromStoredTurns, pinSetup } from '#lib/progress/exercise-attempt.ts';
import { applySetup, createAttempt, getExerciseSetup } from '#machines/practice/attempt.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { useCourse } from '../../providers/course-provider.tsx';
import { useRecordKey, useValueAt } from '../../providers/progress-provider.tsx';
import { useCommandBeats } from './use-command-beats.ts';

/** Simulates the saved attempt of the exercise `id`, on the files and the prompt with which it began. */
export function useExerciseAttempt(id: string, solution: RunScript, title: string) {
  const { store } = useCourse();
  const key = useRecordKey('exercise', id);
  const [saved] = useValueAt(key);
  const currentSetup = useMemo(() => getExerciseSetup(solution), [solution]);
  const setup = (saved?.turns.length && saved.setup) || currentSetup;
  const isOutdated = useMemo(
    () => JSON.stringify(setup) !== JSON.stringify(currentSetup),
    [setup, currentSetup],
  );
  const script = useMemo(
    () => (isOutdated ? applySetup(solution, setup) : solution),
    [solution, setup, isOutdated],
  );
  const storedTurns = saved?.turns;
  const turns = useCommandBeats(useMemo(() => fromStoredTurns(storedTurns ?? []), [storedTurns]));
  const attempt = useMemo(() => createAttempt(script, title, turns), [script, title, turns]);
  const needsSetup = saved !== undefined && !saved.setup;
  useEffect(() => {
    if (needsSetup) pinSetup(store, key, currentSetup);
  }, [store, key, currentSetup, needsSetup]);
  return { key, saved, setup, isOutdated, script, turns, attempt };
}
