import { stringify } from 'yaml';

/** Serializes a run file with block scalars and without aliases or line folding. */
export const serializeRunFile = (run: object) =>
  stringify(run, { lineWidth: 0, blockQuote: 'literal', aliasDuplicateObjects: false });
