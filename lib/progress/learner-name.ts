export const MAX_NAME_LENGTH = 100;

/** Returns `value` as one line without control or bidirectional formatting characters, or `undefined` if it is blank. */
export function normalizeLearnerName(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  const line = value.replace(/\p{Bidi_Control}/gu, '').replace(/[\s\p{Cc}]+/gu, ' ');
  return line.trim().normalize('NFC').slice(0, MAX_NAME_LENGTH).toWellFormed().trim() || undefined;
}

/** Includes the learner's name, so that a class's files can share a directory. */
export function getExportFileName(course: string, learnerName: string): string {
  // 50 characters of 3 bytes leave room within a file name's limit of 255 bytes.
  const words = learnerName.slice(0, 50).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[course, 'progress', ...words].join('-')}.json`;
}
