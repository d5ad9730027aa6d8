import { stopwords as libraryStopWords } from '@orama/stopwords/english';
import { stem } from 'porter2';

/** Snowball stems "queuing" to "queu", but keeps the "e" of "queue". */
export const stemmer = (word: string) => stem(word).replace(/ue$/, 'u');

export const stopwords = [...libraryStopWords, 'a'];
