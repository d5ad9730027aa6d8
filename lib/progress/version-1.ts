/** Converts records of format version 1, which commits 77bef53 and f2c599c stored and exported. */

import { isObject, tryParseJson } from '../json.ts';
import { getCodeKey, LANGUAGES } from './level-code.ts';
import { EMBED_SCOPE, FORMAT_VERSION, isValidRecord, type ProgressRecord } from './records.ts';

interface Version1Record {
  at: number;
  value: unknown;
  alternatives?: string[];
  /** Set on an exercise attempt that is not the one that met the goal. */
  passed?: false;
}

export type Version1Records = ReadonlyMap<string, Version1Record>;

interface Conversion {
  key: string;
  value: unknown;
  convertAlternative?(alternative: string): unknown;
}

/** A level's code was saved when its grading began, so the goal that it met is later by the time that grading took. */
const MAX_GRADING_DURATION_MS = 30_000;

export function parseVersion1Record(text: string): Version1Record | undefined {
  const record = tryParseJson(text);
  if (!isObject(record) || record.v !== 1 || !Number.isFinite(record.at)) return undefined;
  const { alternatives = [] } = record;
  const isValid =
    Array.isArray(alternatives) && alternatives.every((alternative) => typeof alternative === 'string');
  return isValid ? (record as unknown as Version1Record) : undefined;
}

/** The turns were a JSON string, and the last one had the verdict. */
function convertAttempt(text: unknown, metGoal = false) {
  const storedTurns = tryParseJson(String(text));
  if (!Array.isArray(storedTurns) || !storedTurns.every(isObject)) return undefined;
  const { verdict, calls } = storedTurns.at(-1) ?? {};
  const isFinished = Array.isArray(calls) && calls.length === 0;
  const hasPassed = isObject(verdict) ? verdict.passed === true : isFinished && metGoal;
  const turns = storedTurns.map(({ verdict: _verdict, ...turn }) => turn);
  return { turns, verdict, hasPassed: hasPassed || undefined };
}

/** Whether the code saved at `savedAt` is the code that met the level's goal. The goal did not name a language. */
function hasCodePassed(levelName: string, savedAt: number, records: Version1Records): boolean {
  const [, goal] =
    records.entries().find(([key]) => /^goal:/.test(key) && key.endsWith(`/level-${levelName}`)) ?? [];
  if (!goal || goal.at < savedAt) return false;
  const laterTimes = LANGUAGES.map(
    (language) => records.get(`answer:_levels/${levelName}.${language}`)?.at ?? 0,
  ).filter((time) => time > savedAt);
  return laterTimes.every((time) => time > goal.at && goal.at - savedAt < MAX_GRADING_DURATION_MS);
}

function convertValue(key: string, record: Version1Record, records: Version1Records): Conversion | undefined {
  const { at, value, passed } = record;
  const [, kind, name = ''] = /^(\w+):(.*)$/s.exec(key) ?? [];
  const [, levelName, language] = /^answer:_levels\/(.+)\.(python|javascript)$/s.exec(key) ?? [];
  if (levelName)
    return {
      key: getCodeKey(levelName, language as (typeof LANGUAGES)[number]),
      value: {
        text: isObject(value) && value.given,
        hasPassed: hasCodePassed(levelName, at, records) || undefined,
      },
      convertAlternative: (text) => ({ text }),
    };
  if (kind === 'answer')
    return { key, value, convertAlternative: (given) => ({ given, right: false, pending: 'judgement' }) };
  if (kind === 'attempt') {
    const metGoal = passed !== false && (records.get(`goal:${name}`)?.at ?? -Infinity) >= at;
    return {
      key: `exercise:${name}`,
      value: convertAttempt(value, metGoal),
      convertAlternative: convertAttempt,
    };
  }
  // An alternative link had no step. A step past the end of a run opens its last one.
  if (kind === 'place')
    return {
      key: `position:${name}`,
      value,
      convertAlternative: (link) => link.replace(/^#run=[^&]*/, '$&&step=1000&view=transcript'),
    };
  if (kind === 'visit' || kind === 'done' || kind === 'goal') return { key, value };
}

/** Returns the current key and form of `record`, or `undefined` if it is invalid. `records` are its siblings. */
export function convertVersion1Record(
  key: string,
  record: Version1Record,
  records: Version1Records,
): [string, ProgressRecord] | undefined {
  const conversion = convertValue(key, record, records);
  if (!conversion) return undefined;
  // The time of an alternative was not stored.
  const versions = record.alternatives?.map((alternative) => ({
    savedAt: 0,
    value: conversion.convertAlternative?.(alternative),
  }));
  const converted = { format: FORMAT_VERSION, savedAt: record.at, value: conversion.value, versions };
  return isValidRecord(conversion.key, converted) ? [conversion.key, converted] : undefined;
}

/** Converts an item that commit f2c599c kept in `sessionStorage` for a page below `basePath`. */
export function convertSessionItem(
  name: string,
  text: string,
  basePath: string,
): [string, unknown] | undefined {
  const prefix = `turn-by-turn:${basePath}`;
  const pattern =
    /^(?:[a-z]{2,3}(?:-\w+)*\/)?(lessons|embed)\/(.+?)\/#(?:language|(.+)\/(draft|attempts|response))$/s;
  const [, section, slug = '', id, field] =
    (name.startsWith(prefix) && pattern.exec(name.slice(prefix.length))) || [];
  if (!section) return undefined;
  const suffix = `${section === 'embed' ? EMBED_SCOPE : decodeURI(slug)}/${id}`;
  if (field === 'draft') return [`message:${suffix}`, text];
  if (field === 'attempts') return [`attempts:${suffix}`, text.split('\n')];
  return field === 'response' ? [`response:${suffix}`, tryParseJson(text)] : ['setting:language', text];
}
