/**
 * The English interface strings of one feature. A page loads only the tables that it imports. Names and keys are
 * public.
 */
export interface StringTable<Key extends string = string> {
  name: string;
  texts: Record<Key, string>;
}

export type PluralVariants = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

export type NumberSeparators = [group: string, decimal: string];
export const DEFAULT_SEPARATORS: NumberSeparators = [',', '.'];

/** A page's language, and its overrides by table name and key. */
export interface LocaleConfig {
  language: string;
  /** It is not the course's default language, so its pages are in a directory named for it. */
  isTranslation?: boolean;
  separators?: NumberSeparators;
  strings: Record<string, Record<string, string | PluralVariants | undefined> | undefined>;
}

export interface NumberFormatter {
  formatNumber(value: number, fractionDigits?: number): string;
  formatSeconds(durationMs: number): string;
}

export interface Translate<Key extends string> extends NumberFormatter {
  (key: Key, values?: Record<string, string | number>): string;
}

export const defineStringTable = <Key extends string>(
  name: string,
  texts: Record<Key, string>,
): StringTable<Key> => ({
  name,
  texts,
});

/**
 * Formats 12345.6 as "12,345.6", or with other `separators`. `Intl` is not used, because its data differs between Node and
 * browsers, which would break hydration.
 */
export function formatNumber(
  value: number,
  fractionDigits = 0,
  [group, decimal] = DEFAULT_SEPARATORS,
): string {
  const [integer = '', fraction] = value.toFixed(fractionDigits).split('.');
  return integer.replace(/\B(?=(\d{3})+$)/g, group) + (fraction ? decimal + fraction : '');
}

/** Creates a function that substitutes `{name}` placeholders, and selects a plural variant by the value `n`. */
export function createTranslator<Key extends string>(
  { name, texts }: StringTable<Key>,
  { language, strings, separators = DEFAULT_SEPARATORS }: LocaleConfig,
): Translate<Key> {
  function translate(key: Key, values: Record<string, string | number> = {}) {
    // `n` may be formatted, as in "1,234".
    const count = Number(`${values.n}`.replaceAll(separators[0], '').replace(separators[1], '.'));
    const text = strings[name]?.[key] ?? texts[key].split('|').at(count === 1 ? 0 : -1) ?? '';
    const variant =
      typeof text === 'string' ? text : (text[new Intl.PluralRules(language).select(count)] ?? text.other);
    return variant.replace(
      /\{(\w+)\}/g,
      (placeholder, placeholderName: string) => `${values[placeholderName] ?? placeholder}`,
    );
  }
  return Object.assign(translate, {
    formatNumber: (value: number, fractionDigits?: number) => formatNumber(value, fractionDigits, separators),
    formatSeconds: (durationMs: number) => formatNumber(durationMs / 1000, 1, separators),
  });
}
