import { join } from 'node:path';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';

/** Orama's names of the languages for which it has a stemmer and stop words, by language subtag. */
const STEMMED_LANGUAGES = {
  ar: 'arabic',
  bg: 'bulgarian',
  da: 'danish',
  de: 'german',
  el: 'greek',
  es: 'spanish',
  fi: 'finnish',
  fr: 'french',
  ga: 'irish',
  hu: 'hungarian',
  hy: 'armenian',
  id: 'indonesian',
  it: 'italian',
  lt: 'lithuanian',
  nb: 'norwegian',
  ne: 'nepali',
  nl: 'dutch',
  no: 'norwegian',
  pt: 'portuguese',
  ro: 'romanian',
  ru: 'russian',
  sr: 'serbian',
  sv: 'swedish',
  ta: 'tamil',
  tr: 'turkish',
  uk: 'ukrainian',
};
const UNSTEMMED_LANGUAGES = { hi: 'indian', ja: 'japanese', zh: 'mandarin' };

const exportStopWords = (name: string) => `export { stopwords } from '@orama/stopwords/${name}';`;

/** Writes one module per language, so that a site has only the modules of its own languages. */
export async function compileSearchLanguages(outputDirectory: string) {
  const sources = [
    // Orama's English stemmer is not Snowball's, and gives "compact" and "compaction" different stems.
    ['en', "export * from './lib/search/english.ts';"],
    ...Object.entries(STEMMED_LANGUAGES).map(([tag, name]) => [
      tag,
      `export { stemmer } from '@orama/stemmers/${name}'; ${exportStopWords(name)}`,
    ]),
    ...Object.entries(UNSTEMMED_LANGUAGES).map(([tag, name]) => [tag, exportStopWords(name)]),
  ];
  await Promise.all(
    sources.map(([tag, contents = '']) =>
      build({
        stdin: { contents, resolveDir: PACKAGE_ROOT },
        outfile: join(outputDirectory, `${tag}.js`),
        bundle: true,
        minify: true,
        format: 'esm',
        charset: 'utf8',
        logLevel: 'error',
      }),
    ),
  );
}
