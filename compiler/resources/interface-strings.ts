import { z } from 'zod';
import { STRING_TABLES } from '#lib/i18n/string-tables.ts';
import type { LocaleConfig, PluralVariants } from '#lib/i18n/translator.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { addSchemaIssue, createObjectSchema } from '../yaml/schema-helpers.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import { getTextDirection } from './languages.ts';

const PLURAL_CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'] as const;

/** Placeholders whose values are code or a user's text, and so may have either direction. */
const TEXT_PLACEHOLDER_PATTERN =
  /(?<!`)\{(?:actual|args|call|counts|error|expected|file|paths?|pattern|prompt|query|reason|said|text|title)\}/g;

/** Wraps each text placeholder in U+2068 and U+2069, so that its value does not reorder the sentence around it. */
const isolatePlaceholders = (text: string) => text.replaceAll(TEXT_PLACEHOLDER_PATTERN, '\u2068$&\u2069');

/** Also matches a name that is translated or padded with spaces, which the translator would not substitute. */
export const getPlaceholders = (text: string) =>
  [...text.matchAll(/\{( *[\p{L}\p{M}\w]+ *)\}/gu)].map(([, name = '']) => name);

export function getPluralCategories(language: string) {
  const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
  return PLURAL_CATEGORIES.filter((category) => pluralCategories.includes(category));
}

function createOverrideSchema(original: string) {
  // A string with plural variants receives `n`, even if its English text does not show it.
  const knownNames = [...getPlaceholders(original), ...(original.includes('|') ? ['n'] : [])];
  return z
    .string()
    .trim()
    .superRefine((text, context) => {
      for (const name of getPlaceholders(text).filter((placeholder) => !knownNames.includes(placeholder)))
        addSchemaIssue(context, [], `Unknown placeholder {${name}}.`, formatSuggestion(name, knownNames));
    })
    .optional()
    .describe(original);
}

/** It is lazy because building a schema for every string takes 40 ms, and most courses override none. */
export const stringsSchema = z.lazy(() =>
  createObjectSchema(
    Object.fromEntries(
      STRING_TABLES.map(({ name, texts }) => [
        name,
        createObjectSchema(
          Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, createOverrideSchema(text)])),
        ).optional(),
      ]),
    ),
  ),
);

/**
 * Splits `text` at each `|` that is not escaped. If `original` has no variants, a `|` separates them only between two
 * other characters than spaces, in a string that has `{n}`.
 */
function splitVariants(text: string, original: string): string[] {
  const separator = original.includes('|') ? /(?<!\\)\|/ : /(?<=[^\s\\])\|(?=\S)/;
  const variants = original.includes('|') || original.includes('{n}') ? text.split(separator) : [text];
  return variants.map((variant) => variant.replaceAll('\\|', '|').trim());
}

/** Converts the `strings` of `yaml` to the form that the translator reads, in which variants are keyed by plural category. */
export function compileStrings(
  strings: z.output<typeof stringsSchema>,
  language: string,
  yaml?: YamlFile,
): LocaleConfig['strings'] {
  const categories = getPluralCategories(language);
  const isRightToLeft = getTextDirection(language) === 'rtl';

  function compileText(tableName: string, key: string, text: string, original = ''): string | PluralVariants {
    const variants = splitVariants(isRightToLeft ? isolatePlaceholders(text) : text, original);
    const other = variants.at(-1) ?? '';
    if (variants.length > Math.max(2, categories.length))
      yaml?.addError(
        ['strings', tableName, key],
        `This string has ${variants.length} plural variants, but "${language}" has ${categories.length}.`,
        `Write them as ${categories.join('|')}, and a literal bar as \\|.`,
      );
    // An English override is a rewording, which may omit a value deliberately.
    for (const name of new Set(/^en\b/.test(language) ? [] : getPlaceholders(original)))
      if (!text.includes(`{${name}}`))
        yaml?.addWarning(
          ['strings', tableName, key],
          `This string omits the placeholder {${name}}.`,
          `Add it. The English text is ${JSON.stringify(original)}.`,
        );
    // Two variants are the singular and the plural in every language.
    const names = variants.length === 2 ? ['one'] : categories.slice(0, variants.length - 1);
    return variants.length === 1
      ? other
      : { ...Object.fromEntries(names.map((name, index) => [name, variants[index]])), other };
  }

  return Object.fromEntries(
    STRING_TABLES.filter(({ name }) => strings[name]).map(({ name, texts }) => [
      name,
      Object.fromEntries(
        // An empty string is untranslated.
        Object.entries(strings[name] ?? {}).flatMap(([key, text]) =>
          text ? [[key, compileText(name, key, text, texts[key])]] : [],
        ),
      ),
    ]),
  );
}
