/** The stored form of a learner's progress. docs/progress.md describes it. */

import { isObject, tryParseJson } from '../json.ts';
import { parseAttempt } from './stored-attempt.ts';

export const VERSION = 1;

export interface Answer {
  /** The selected choices, each case's group, or a free-text answer. */
  given: number[] | string;
  right: boolean;
  /** The step that a written answer has yet to go through. */
  pending?: 'reveal' | 'judgement';
  /** For a Sort: the source index of the case that each item of `given` belongs to. */
  order?: number[];
}

export interface RecordValues {
  visit: true;
  /** Without an id, a lesson's completion. With one, the state of a task list item. */
  done: boolean;
  answer: Answer;
  goal: true;
  /** A stepper's link. */
  place: string;
  /** An exercise's turns, as JSON. */
  attempt: string;
}

export type RecordKind = keyof RecordValues;

export interface ProgressRecord<K extends RecordKind = RecordKind> {
  v: typeof VERSION;
  /** When it was written, in milliseconds since 1970. */
  at: number;
  value: RecordValues[K];
  /** Written answers, turns or links that `value` displaced. */
  alternatives?: string[];
  /** Set by a merge on an attempt that is not the one that met the exercise's goal. */
  passed?: false;
}

const isIndexList = (list: unknown) => Array.isArray(list) && list.every(Number.isInteger);
const isGiven = (given: unknown) => typeof given === 'string' || isIndexList(given);

const VALUE_VALIDATORS: Record<RecordKind, (value: unknown) => boolean> = {
  visit: (value) => value === true,
  done: (value) => typeof value === 'boolean',
  answer: (value) =>
    isObject(value) &&
    typeof value.right === 'boolean' &&
    isGiven(value.given) &&
    isIndexList(value.order ?? []),
  goal: (value) => value === true,
  place: (value) => typeof value === 'string',
  attempt: (value) => typeof value === 'string' && parseAttempt(value) !== undefined,
};

const areAlternativesValid = (kind: string, list: unknown) =>
  Array.isArray(list) && list.every(VALUE_VALIDATORS[kind === 'attempt' ? kind : 'place']);

/** Keys use slugs and ids rather than indexes, so that reordering a course preserves progress. */
export const getRecordKey = (kind: RecordKind, lesson: string, id = '') =>
  `${kind}:${lesson}${id && '/'}${id}`;

/** Parses a stored record. Returns `undefined` if it is invalid or has an unknown version or kind. */
export function parseRecord(key: string, text: string): ProgressRecord | undefined {
  const [kind = ''] = key.split(':');
  const record = tryParseJson(text);
  const isValid =
    isObject(record) &&
    record.v === VERSION &&
    Number.isFinite(record.at) &&
    Object.hasOwn(VALUE_VALIDATORS, kind) &&
    VALUE_VALIDATORS[kind as RecordKind](record.value) &&
    areAlternativesValid(kind, record.alternatives ?? []);
  return isValid ? (record as unknown as ProgressRecord) : undefined;
}

export const isAchieved = ({ value }: ProgressRecord) =>
  value === true || (typeof value === 'object' && value.right);

/** A stepper's link without its step and view, so that all links to one attempt are equal. */
export const stripPosition = (link: string) => link.replace(/&step=\d+&view=\w+/, '');
