import type { Diagnostic } from '../diagnostics/diagnostics.ts';
import type { WidgetUse } from '../widgets/definition.ts';

interface LessonWidgets {
  file: string;
  widgets: WidgetUse[];
}

const groupByName = (widgets: WidgetUse[]) => Map.groupBy(widgets, ({ name }) => name);

/** Returns the ids of `widgets` by widget name, in the lesson's order. */
export const getWidgetIds = (widgets: WidgetUse[]): Record<string, string[]> =>
  Object.fromEntries([...groupByName(widgets)].map(([name, uses]) => [name, uses.map(({ id }) => id)]));

/** A stored answer consists of indexes, so it applies to two questions only if this value is equal. */
const getAnswerKey = ({ data }: WidgetUse) =>
  JSON.stringify(
    data &&
      ('correctIndexes' in data
        ? data.correctIndexes
        : 'correctGroups' in data && data.correctGroups.toSorted()),
  );

/** Finds the kinds of question that cannot be paired by position between `original` and its `translation`. */
export function findUnmatchedWidgets(original: LessonWidgets, translation: LessonWidgets) {
  const originals = groupByName(original.widgets);
  const names = new Set<string>();
  const warnings: Diagnostic[] = [];
  for (const [name, uses] of groupByName(translation.widgets)) {
    const counterparts = originals.get(name) ?? [];
    const isPaired =
      uses.length === counterparts.length &&
      uses.map(getAnswerKey).join() === counterparts.map(getAnswerKey).join();
    if (isPaired) continue;
    names.add(name);
    const use = uses.find(({ rawProps }) => rawProps.id === undefined);
    if (use && ['Question', 'Sort', 'Reveal'].includes(name))
      warnings.push({
        ...use.location,
        severity: 'warning',
        message: `The <${name}> elements differ from those of "${original.file}" in number or in their correct choices, so their answers are not shared between the languages.`,
        hint: 'Keep them in the same order with the same choices, or give each pair the same id.',
      });
  }
  return { names, warnings };
}
