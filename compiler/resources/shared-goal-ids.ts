import { getGoalId, type Goal, type RunScript } from '#machines/types/run-script.ts';
import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { YamlCollection } from '../yaml/yaml-collection.ts';
import { pairByUniqueKey } from './pairing.ts';

const getConditions = ({ required, prerequisite, forbidden }: Goal) => [required, prerequisite, forbidden];

/** Blanks `containedText`, which a translation may change. */
const getUntranslatedConditions = (goal: Goal) =>
  JSON.stringify(getConditions(goal), (key, value) => (key === 'containedText' && value ? '' : value));

/** Returns `translation` with the ids of the goals of `original` that have the same conditions, and warns of the others. */
export function shareGoalIds(
  original: RunScript,
  translation: RunScript,
  runFiles: YamlCollection,
  diagnostics: DiagnosticCollector,
): RunScript {
  const originalIds = new Set(original.goals.map(getGoalId));
  const translationIds = new Set(translation.goals.map(getGoalId));
  const candidates = original.goals.filter((goal) => !translationIds.has(getGoalId(goal)));
  const pending = translation.goals.filter((goal) => goal.id === undefined && !originalIds.has(goal.text));
  const pairs = new Map(pairByUniqueKey(candidates, pending, [getUntranslatedConditions, getConditions]));
  const hasEqualCount = original.goals.length === translation.goals.length;

  const goals = translation.goals.map((goal, index) => {
    const counterpart = pairs.get(goal);
    if (counterpart && hasEqualCount) return { ...goal, id: getGoalId(counterpart) };
    if (!pending.includes(goal)) return goal;
    const suggestion = counterpart ?? candidates[pending.indexOf(goal)];
    const cause = hasEqualCount
      ? `Its conditions identify no single goal of the run "${original.name}"`
      : `The run "${original.name}" has ${original.goals.length} goals and its translation has ${translation.goals.length}`;
    diagnostics.addWarning(
      runFiles.readFile(translation.name)?.getLocation(['goals', index]) ?? getFileStart('.'),
      `${cause}, so this goal's progress is not shared between the languages.`,
      suggestion
        ? `If it translates ${JSON.stringify(suggestion.text)}, add id: ${JSON.stringify(getGoalId(suggestion))}. "turn-by-turn ids" lists the other ids.`
        : `If it has no original, add id: ${JSON.stringify(goal.text)}.`,
    );
    return goal;
  });
  return { ...translation, goals };
}
