import { z } from 'zod';
import { isObject } from '#lib/json.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';

/** Keys and enum values ignore case and separators, so `if-blocked` equals `ifBlocked`. */
export const normalizeKey = (name: string) => name.toLowerCase().replace(/[-_\s]/g, '');

/**
 * Renames the keys of `value` to their spelling in `names`. A second spelling of a key is left, to be reported as
 * unknown.
 */
export function canonicalizeKeys(value: unknown, names: string[]): unknown {
  if (!isObject(value)) return value;
  const namesByKey = new Map(names.map((name) => [normalizeKey(name), name]));
  const entries = Object.entries(value).map(([key, item]) => {
    const name = namesByKey.get(normalizeKey(key));
    return [name !== undefined && !(name in value) ? name : key, item];
  });
  // A key without a value is treated as absent.
  return Object.fromEntries(entries.filter(([, item]) => item !== null));
}

/** Replaces zod's one issue for all unknown keys of an object with an issue for each, which has a suggestion. */
function splitUnknownKeyIssues({ issues }: z.RefinementCtx, knownKeys: string[]) {
  for (const issue of issues.splice(0)) {
    if (issue.code !== 'unrecognized_keys') {
      issues.push(issue);
      continue;
    }
    for (const key of issue.keys) {
      const params = { isUnknownKey: true, hint: formatSuggestion(key, knownKeys) };
      issues.push({ code: 'custom', input: key, path: [key], params, continue: issue.continue });
    }
  }
}

/** Creates a strict object schema that accepts any spelling of its keys. */
export function createObjectSchema<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = Object.keys(shape);
  const strict = z
    .strictObject(shape)
    .superRefine((_value, context) => splitUnknownKeyIssues(context, names), {
      when: () => true,
    });
  return z.preprocess((value) => canonicalizeKeys(value, names), strict);
}

export const createEnumSchema = <const Words extends readonly string[]>(values: Words) =>
  z.preprocess(
    (value) =>
      values.find(
        (candidate) => typeof value === 'string' && normalizeKey(candidate) === normalizeKey(value),
      ) ?? value,
    z.enum(values),
  );

/** A trimmed, non-empty string. */
export const createTextSchema = () => z.string().trim().min(1);

/** Reports a failed refinement with its own `message` and `hint`. */
export function addSchemaIssue(context: z.RefinementCtx, path: PropertyKey[], message: string, hint: string) {
  context.addIssue({ code: 'custom', path, message, params: { hint } });
}
