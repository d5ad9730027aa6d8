import type { z } from 'zod';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';

export interface SchemaIssue {
  path: PropertyKey[];
  /** The issue is about the last key of `path` rather than its value. */
  atKey?: boolean;
  message: string;
  hint: string;
}

const MAPPING_TYPE = { name: 'a mapping', hint: 'Write one "key: value" pair per line.' };

const TYPE_DESCRIPTIONS: Record<string, { name: string; hint: string }> = {
  string: { name: 'a string', hint: 'Quote it if it contains ": " or starts with a bracket.' },
  number: { name: 'a number', hint: 'Write digits only, without quotes or a unit.' },
  int: { name: 'an integer', hint: 'Write digits only.' },
  boolean: { name: 'true or false', hint: 'Write true or false.' },
  array: { name: 'a list', hint: 'Start each item on its own line with "- ".' },
  object: MAPPING_TYPE,
  record: MAPPING_TYPE,
};

const MAX_QUOTED_LENGTH = 60;

function formatValue(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > MAX_QUOTED_LENGTH ? `${json.slice(0, MAX_QUOTED_LENGTH)}…` : json;
}

function describeSubject(path: PropertyKey[]): string {
  const key = path.findLast((segment) => typeof segment === 'string');
  if (key === undefined) return 'The file';
  return typeof path.at(-1) === 'number' ? `An item of "${key}"` : `"${key}"`;
}

/** Converts a zod issue to a message for an author. The schema must have been run with `reportInput`. */
export function formatZodIssue(issue: z.core.$ZodIssue, keyNoun: 'key' | 'prop' = 'key'): SchemaIssue[] {
  const { path, input } = issue;
  const subject = describeSubject(path);
  const createIssue = (message: string, hint: string) => [{ path, message, hint }];
  // A custom issue without `params.hint` comes from `refine`, whose message is the hint, as for `regex`.
  if (issue.code === 'custom' && typeof issue.params?.hint === 'string') {
    const { hint, isUnknownKey } = issue.params;
    if (!isUnknownKey) return createIssue(issue.message, hint);
    return [{ path, atKey: true, message: `Unknown ${keyNoun} "${String(path.at(-1))}".`, hint }];
  }
  if (input === undefined) return createIssue(`${subject} is missing.`, `Add the ${keyNoun} ${subject}.`);
  if (issue.code === 'invalid_type') {
    const { name, hint } = TYPE_DESCRIPTIONS[issue.expected] ?? {
      name: issue.expected,
      hint: 'See the reference.',
    };
    return createIssue(`${subject} must be ${name}, but is ${formatValue(input)}.`, hint);
  }
  if (issue.code === 'too_small' && issue.origin !== 'number' && issue.minimum === 1)
    return createIssue(`${subject} is empty.`, 'Give it a value or remove it.');
  if (issue.code === 'too_small' || issue.code === 'too_big') {
    const bound = issue.code === 'too_small' ? `at least ${issue.minimum}` : `at most ${issue.maximum}`;
    const message = Array.isArray(input)
      ? `${subject} must have ${bound} items, but has ${input.length}.`
      : `${subject} must be ${bound}, but is ${formatValue(input)}.`;
    return createIssue(message, `Use ${bound}.`);
  }
  const hint =
    issue.code === 'invalid_value'
      ? formatSuggestion(String(input), issue.values.map(String))
      : issue.message;
  return createIssue(`${subject} cannot be ${formatValue(input)}.`, hint);
}
