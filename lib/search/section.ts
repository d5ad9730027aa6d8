/** One searchable part of a page. `search.json` in each language's directory is a list of these. */
export interface SearchSection {
  /** A site path, with the fragment of a heading or a step. */
  path: string;
  pageTitle: string;
  /** The page's title, for the text before its first heading. */
  heading: string;
  text: string;
  kind?: 'term' | 'note';
}

export const SEARCH_FILE_PATH = '/search.json';

/** The exports of the module at `SEARCH_LANGUAGE_PATH` in each language's directory. */
export interface SearchLanguage {
  stemmer?: (word: string) => string;
  stopwords?: string[];
}

export const SEARCH_LANGUAGE_PATH = '/search-language.js';
