/**
 * Converts `name` to a URL segment. Letters of all scripts are kept, in NFC, because macOS and Linux normalize file
 * names differently.
 */
export const slugify = (name: string) =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '');

/** Removes the number from `03-intro` and `2.1 Intro`, but not from `404` or `3d-models`. */
export const stripOrderPrefix = (name: string) => name.replace(/^\d+(?:\.\d+)*[-_.\s)、]+(?=\S)/u, '');

/** Returns the default title for a file or directory name. */
export function deriveTitle(name: string): string {
  const words = stripOrderPrefix(name).replace(/[-_]+/g, ' ').normalize('NFC');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const normalizeName = (name: string) => name.normalize('NFC').toLowerCase();

/**
 * Finds `name` in `names`, ignoring case and Unicode normalization as Windows and macOS do. An exact match is
 * preferred.
 */
export const findNameIgnoringCase = (names: string[], name: string) =>
  names.find((candidate) => candidate === name) ??
  names.find((candidate) => normalizeName(candidate) === normalizeName(name));
