import type { NumberSeparators } from '#lib/i18n/translator.ts';

/** Returns the canonical spelling of a language tag such as `pt_br`, or `undefined` if `text` is not one. */
export function parseLanguageTag(text: string): string | undefined {
  if (!/^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i.test(text)) return undefined;
  try {
    const tag = text.replaceAll('_', '-');
    const [canonicalTag] = Intl.getCanonicalLocales(tag);
    // An alias is not replaced, so that `sh` does not become Serbian.
    return canonicalTag?.toLowerCase() === tag.toLowerCase() ? canonicalTag : tag.toLowerCase();
  } catch {
    return undefined;
  }
}

export const isKnownLanguage = (tag: string) =>
  new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(new Intl.Locale(tag).language) !==
  undefined;

export const getTextDirection = (language: string): 'ltr' | 'rtl' =>
  new Intl.Locale(language).getTextInfo().direction === 'rtl' ? 'rtl' : 'ltr';

/** Returns the name of `language` in that language. */
export function getLanguageName(language: string): string {
  const name = new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}

/** Returns `undefined` if `language` writes numbers with Latin digits as English does. */
export function getNumberSeparators(language: string): NumberSeparators | undefined {
  const parts = new Intl.NumberFormat(language, { numberingSystem: 'latn' }).formatToParts(1234567.8);
  const [group = ',', decimal = '.'] = ['group', 'decimal'].map(
    (type) => parts.find((part) => part.type === type)?.value,
  );
  return group === ',' && decimal === '.' ? undefined : [group, decimal];
}
