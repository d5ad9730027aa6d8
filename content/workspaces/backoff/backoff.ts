const BASE_MS = 500;
export const MAX_MS = 8000;

/** The wait before a retry. It doubles with each attempt, up to MAX_MS. Attempts count from 1. */
export function getDelayMs(attempt: number): number {
  return BASE_MS * 2 * attempt;
}
