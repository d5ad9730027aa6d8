import { createTranslator, type StringTable } from '#lib/i18n/translator.ts';
import { getSiteMetadata } from './site-metadata.ts';

/** The equivalent of `useTranslator` for Server Components. */
export const getServerTranslator = <Key extends string>(table: StringTable<Key>) =>
  createTranslator(table, getSiteMetadata().locale);
