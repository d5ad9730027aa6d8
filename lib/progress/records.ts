/** The stored form of a learner's work. docs/progress.md describes it. */

import type { ResponseDraft } from '#machines/practice/draft.ts';
import { isObject, tryParseJson } from '../json.ts';
import type { SessionRecord } from '../playground/run/types.ts';
import { isResponseDraft, isStoredAttempt, type StoredAttempt } from './stored-turns.ts';

export const FORMAT_VERSION = 2;

export interface Answer {
  /** The selected choices, each case's group, or a free-text answer. */
  given: number[] | string;
  right: boolean;
  /** The step that a written answer has yet to go through. */
  pending?: 'reveal' | 'judgement';
  /** For a Sort: the source index of the case that each item of `given` belongs to. */
  order?: number[];
}

/** One checked or revealed answer, or one grading of a level or an exercise. Only the first has `given` and `order`. */
export interface Submission extends Partial<Omit<Answer, 'pending'>> {
  /** In milliseconds since 1970. */
  at: number;
  /** The name of the scenario at which a level failed. */
  scenario?: string;
  /** This entry represents an unknown number of submissions, of which only the result was saved. */
  isUntracked?: true;
}

interface LevelCode {
  text: string;
  /** This text passed every scenario. */
  hasPassed?: true;
  /** This text is the starter or the previous level's code. */
  isUnedited?: true;
}

export interface RecordValues {
  visit: true;
  /** Without an id, a lesson's completion. With one, the state of a task list item. */
  done: boolean;
  goal: true;
  answer: Answer;
  /** The history of an `answer` or a `goal`, earliest first. */
  submissions: Submission[];
  /** Choices that have not been checked, or `null` once they have. */
  choices: { given: number[]; order?: number[] } | null;
  /** Without `given`, the prediction was skipped. `givenAt` is in milliseconds since 1970. */
  prediction: { given?: string; givenAt?: number; isRevealed?: true };
  /** The link to a stepper's current step. */
  position: string;
  /** The links to a stepper's finished attempts. */
  attempts: string[];
  /** The text in a stepper's message box, typed or taken back. */
  message: string;
  exercise: StoredAttempt;
  /** The response that is being composed in an exercise. */
  response: Partial<ResponseDraft>;
  code: LevelCode;
  /** A level's `addedScenarioCount` when it was last passed. */
  revision: number;
  /** The number of hints revealed. */
  hints: number;
  /** The text in a lab's field. */
  input: string;
  /** The id of the chosen route, or `''` for the whole course, and the last of its lessons that was opened. */
  route: { id: string; lastSlug?: string };
  /** The playground's conversation, which is not exported. */
  session: SessionRecord;
  /** A preference of this browser, which is not exported as a record. */
  setting: string;
}

export type RecordKind = keyof RecordValues;
export type RecordKey<Kind extends RecordKind = RecordKind> = `${Kind}:${string}`;

export interface SavedValue<Kind extends RecordKind = RecordKind> {
  /** In milliseconds since 1970. */
  savedAt: number;
  value: RecordValues[Kind];
}

export type DisplacementReason = 'edit' | 'reset' | 'restore' | 'import' | 'replace';

/** Work that another value displaced. */
export interface Version<Kind extends RecordKind = RecordKind> extends SavedValue<Kind> {
  reason?: DisplacementReason;
}

export interface ProgressRecord<Kind extends RecordKind = RecordKind> extends SavedValue<Kind> {
  format: typeof FORMAT_VERSION;
  versions?: Version<Kind>[];
}

export interface RecordReader {
  get(key: string): ProgressRecord | undefined;
}

interface KindDefinition<Value> {
  isValid(value: unknown): boolean;
  /** Returns the learner's own input in `value`, or `''`. Only a value that has some is kept as a version. */
  getLearnerInput?(value: Value): string;
}

const isString = (value: unknown) => typeof value === 'string';
const isListOf = (list: unknown, isItem: (item: unknown) => boolean) =>
  Array.isArray(list) && list.every(isItem);
const isIndexList = (list: unknown) => isListOf(list, Number.isInteger);
const getTypedText = (text: unknown) => (isString(text) && text.trim() ? text : '');

const isSubmission = (value: unknown) =>
  isObject(value) &&
  Number.isFinite(value.at) &&
  typeof (value.right ?? false) === 'boolean' &&
  (value.given === undefined || isString(value.given) || isIndexList(value.given)) &&
  (value.order === undefined || isIndexList(value.order)) &&
  isString(value.scenario ?? '');

const KINDS: { [Kind in RecordKind]: KindDefinition<RecordValues[Kind]> } = {
  visit: { isValid: (value) => value === true },
  done: { isValid: (value) => typeof value === 'boolean' },
  goal: { isValid: (value) => value === true },
  answer: {
    isValid: (value) =>
      isObject(value) &&
      typeof value.right === 'boolean' &&
      (isString(value.given) || isIndexList(value.given)) &&
      isIndexList(value.order ?? []),
    // "I had that" is worth keeping even if the learner answered without typing.
    getLearnerInput: ({ given, right }) => getTypedText(given) || (right && isString(given) ? ' ' : ''),
  },
  submissions: { isValid: (value) => isListOf(value, isSubmission) },
  choices: {
    isValid: (value) =>
      value === null || (isObject(value) && isIndexList(value.given) && isIndexList(value.order ?? [])),
  },
  prediction: {
    isValid: (value) => isObject(value) && isString(value.given ?? '') && Number.isFinite(value.givenAt ?? 0),
  },
  position: {
    isValid: isString,
    getLearnerInput: (link) => (link.includes('&do=') ? link.replace(/&step=\d+&view=\w+/, '') : ''),
  },
  attempts: { isValid: (value) => isListOf(value, isString) },
  message: { isValid: isString, getLearnerInput: getTypedText },
  exercise: {
    isValid: isStoredAttempt,
    getLearnerInput: ({ turns }) =>
      turns
        .map(({ say, calls }) => `${JSON.stringify([say, calls.map(({ tool, args }) => [tool, args])])}\n`)
        .join(''),
  },
  response: {
    isValid: isResponseDraft,
    getLearnerInput: ({ batch, editedFiles, writeContent, command, answer }) =>
      [batch, editedFiles, writeContent, command, answer]
        .flatMap((field) => (Object.keys(field ?? '').length > 0 ? JSON.stringify(field) : []))
        .join(),
  },
  code: {
    isValid: (value) => isObject(value) && isString(value.text),
    getLearnerInput: ({ text, hasPassed, isUnedited }) =>
      isUnedited && !hasPassed ? '' : getTypedText(text),
  },
  revision: { isValid: Number.isInteger },
  hints: { isValid: Number.isInteger },
  input: { isValid: isString },
  route: { isValid: (value) => isObject(value) && isString(value.id) && isString(value.lastSlug ?? '') },
  session: { isValid: isObject },
  setting: { isValid: isString },
};

/** Takes the place of a lesson's slug in the keys of a stepper that is outside a lesson. */
export const EMBED_SCOPE = '_embed';

export const ROUTE_KEY: RecordKey<'route'> = 'route:_course';

/** Keys use slugs and ids rather than indexes, so that reordering a course preserves progress. */
export const getRecordKey = <Kind extends RecordKind>(kind: Kind, scope: string, id = ''): RecordKey<Kind> =>
  `${kind}:${scope}${id && '/'}${id}`;

export const getKind = (key: string) => key.slice(0, key.indexOf(':')) as RecordKind;

export const getLearnerInput = (key: string, { value }: SavedValue): string =>
  (KINDS[getKind(key)] as KindDefinition<unknown>).getLearnerInput?.(value) ?? '';

/** Whether `record` is a valid record of the current format for `key`. */
export function isValidRecord(key: string, record: unknown): record is ProgressRecord {
  const kind = getKind(key);
  const isSavedValue = (saved: unknown) =>
    isObject(saved) && Number.isFinite(saved.savedAt) && KINDS[kind].isValid(saved.value);
  return (
    Object.hasOwn(KINDS, kind) &&
    isObject(record) &&
    record.format === FORMAT_VERSION &&
    isSavedValue(record) &&
    isListOf(record.versions ?? [], isSavedValue)
  );
}

/** Returns `undefined` if `text` is not a valid record of the current format. */
export function parseRecord(key: string, text: string): ProgressRecord | undefined {
  const record = tryParseJson(text);
  return isValidRecord(key, record) ? record : undefined;
}

/** Whether the value is done, met, correct, solved or passed. */
export const isAchieved = ({ value }: SavedValue) =>
  value === true || (isObject(value) && ['right', 'hasPassed'].some((name) => Reflect.get(value, name)));

export const isPending = ({ value }: SavedValue) => isObject(value) && Boolean(Reflect.get(value, 'pending'));
