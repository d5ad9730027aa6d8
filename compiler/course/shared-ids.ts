import type { Diagnostic } from '../diagnostics/diagnostics.ts';
import { pairByUniqueKey } from '../resources/pairing.ts';
import type { WidgetUse } from '../widgets/definition.ts';
import { WIDGETS } from '../widgets/registry.ts';
import { normalizeEntryName } from '../yaml/yaml-collection.ts';

interface LessonWidgets {
  file: string;
  widgets: WidgetUse[];
}

/** By widget name, the id for each occurrence in a translation. `null` selects the widget's own default id. */
export type SharedIds = Record<string, (string | null)[]>;

const groupByName = (widgets: WidgetUse[]) => Map.groupBy(widgets, ({ name }) => name);
const hasExplicitId = ({ rawProps }: WidgetUse) => rawProps.id !== undefined;

/** Returns the ids of `widgets` by widget name, in the lesson's order. */
export const getWidgetIds = (widgets: WidgetUse[]): SharedIds =>
  Object.fromEntries([...groupByName(widgets)].map(([name, uses]) => [name, uses.map(({ id }) => id)]));

/** A stored answer consists of indexes, so it applies to two questions only if this value is equal. */
const getAnswerKey = ({ data }: WidgetUse) =>
  JSON.stringify(
    data &&
      ('correctIndexes' in data
        ? data.correctIndexes
        : 'correctGroups' in data && data.correctGroups.toSorted()),
  );

const getChoiceCount = ({ data }: WidgetUse) => data && 'choiceLabels' in data && data.choiceLabels.length;

const getResourceNames = ({ rawProps: { name, run, runs } }: WidgetUse) =>
  String(name ?? run ?? runs ?? '')
    .split(',')
    .map(normalizeEntryName)
    .sort();

/** The properties that identify a widget in any language, followed by those that break ties. */
const KEY_FUNCTIONS: ((use: WidgetUse) => unknown)[] = [
  (use) => [use.name, getAnswerKey(use), getResourceNames(use)],
  getChoiceCount,
  ({ inlineCode }) => inlineCode.toSorted(),
  ({ text, rawProps }) => [text, { ...rawProps, id: undefined }],
];

const haveEqualAnswers = (originals: WidgetUse[], uses: WidgetUse[]) =>
  originals.length === uses.length && originals.map(getAnswerKey).join() === uses.map(getAnswerKey).join();

/** Returns the id that each widget of `translation` takes from `original`. */
export function findSharedIds(original: LessonWidgets, translation: LessonWidgets): SharedIds {
  const originalsByName = groupByName(original.widgets);
  const entries = [...groupByName(translation.widgets)].map(([name, uses]) => {
    const originals = originalsByName.get(name) ?? [];
    if (!haveEqualAnswers(originals, uses)) return [name, []];
    // Such an id is only an anchor, so an incorrect pair affects no stored record.
    if (!WIDGETS[name].storedState) return [name, originals.map(({ id }) => id)];
    const explicitIds = new Set(uses.filter(hasExplicitId).map(({ id }) => id));
    const pairs = new Map(
      pairByUniqueKey(
        originals.filter(({ id }) => !explicitIds.has(id)),
        uses.filter((use) => !hasExplicitId(use)),
        KEY_FUNCTIONS,
      ),
    );
    return [name, uses.map((use) => (hasExplicitId(use) ? use.id : (pairs.get(use)?.id ?? null)))];
  });
  return Object.fromEntries(entries);
}

function describeWidget({ data, rawProps: { name, run, runs } }: WidgetUse) {
  return data && 'label' in data ? String(data.label).replace(/\s+/g, ' ') : String(name ?? run ?? runs);
}

/** Returns a warning for each of `uses` that has the id of one of `original`'s questions, but not its answer indexes. */
function listMismatchWarnings(original: LessonWidgets, uses: WidgetUse[]): Diagnostic[] {
  const originalsById = new Map(original.widgets.map((use) => [use.id, use]));
  return uses.flatMap((use): Diagnostic | [] => {
    const source = originalsById.get(use.id);
    if (!source?.data || !use.data || !getChoiceCount(use)) return [];
    if (getAnswerKey(source) === getAnswerKey(use) && getChoiceCount(source) === getChoiceCount(use))
      return [];
    return {
      ...use.location,
      severity: 'warning',
      message: `This <${use.name}> shares the id "${use.id}" with one in "${original.file}", but their choice counts or correct indexes differ. An answer is stored by index, so "report" can name the wrong choice.`,
      hint: 'Give both the same choices in the same order, or different ids.',
    };
  });
}

/** Returns a warning for each widget of `translation` whose work is not shared with `original`, or is shared incorrectly. */
export function listSharedIdWarnings(original: LessonWidgets, translation: LessonWidgets): Diagnostic[] {
  const originalsByName = groupByName(original.widgets);
  const originalIds = new Set(original.widgets.map(({ id }) => id));
  const translationIds = new Set(translation.widgets.map(({ id }) => id));
  return [...groupByName(translation.widgets)].flatMap(([name, uses]) => {
    const originals = originalsByName.get(name) ?? [];
    const candidates = originals.filter(({ id }) => !translationIds.has(id));
    const { storedState } = WIDGETS[name];
    if (storedState !== 'answer' && (storedState !== 'attempt' || candidates.length === 0)) return [];
    const unshared = uses.filter((use) => !hasExplicitId(use) && !originalIds.has(use.id));
    const pairs = new Map(pairByUniqueKey(candidates, unshared, KEY_FUNCTIONS));
    const pairedCandidates = new Set(pairs.values());
    const otherCandidates = candidates.filter((candidate) => !pairedCandidates.has(candidate)).values();
    const cause = haveEqualAnswers(originals, uses)
      ? `Only its position links this <${name}> to one in "${original.file}"`
      : `The <${name}> elements differ from those of "${original.file}" in number or in their correct choices`;
    const unsharedWarnings = unshared.map((use): Diagnostic => {
      const suggestion = pairs.get(use) ?? otherCandidates.next().value;
      return {
        ...use.location,
        severity: 'warning',
        message: `${cause}, so its progress is not shared between the languages.`,
        hint:
          suggestion && getAnswerKey(suggestion) === getAnswerKey(use)
            ? `If it translates "${describeWidget(suggestion)}", add id="${suggestion.id}" to both. "turn-by-turn ids" lists the other ids.`
            : `Give it the choices and the id of its original, or add id="${use.id}" to keep it separate.`,
      };
    });
    return [...listMismatchWarnings(original, uses), ...unsharedWarnings];
  });
}
