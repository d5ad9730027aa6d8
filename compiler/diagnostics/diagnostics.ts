import { distance } from 'fastest-levenshtein';

export interface SourceLocation {
  /** Relative to the course directory, with forward slashes. */
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends SourceLocation {
  severity: 'error' | 'warning';
  /** States the fault and the offending value. */
  message: string;
  /** States the fix. `check --json` serializes it as `remedy`. */
  hint: string;
  /** The source line contains a credential, so no report may quote it. */
  containsSecret?: boolean;
}

export const getFileStart = (file: string): SourceLocation => ({ file, line: 1, column: 1 });

/** Collects and deduplicates diagnostics, so that an author sees all of them in one run. */
export class DiagnosticCollector {
  readonly all: Diagnostic[] = [];
  #reportedKeys = new Set<string>();

  add(...diagnostics: Diagnostic[]) {
    for (const diagnostic of diagnostics) {
      const key = JSON.stringify([diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.message]);
      if (!this.#reportedKeys.has(key)) this.all.push(diagnostic);
      this.#reportedKeys.add(key);
    }
  }

  addError({ file, line, column }: SourceLocation, message: string, hint: string): undefined {
    this.add({ file, line, column, severity: 'error', message, hint });
  }

  addWarning({ file, line, column }: SourceLocation, message: string, hint: string): undefined {
    this.add({ file, line, column, severity: 'warning', message, hint });
  }

  get errors() {
    return this.all.filter(({ severity }) => severity === 'error');
  }

  get sorted() {
    return this.all.toSorted(
      (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
    );
  }
}

const MAX_LISTED_NAMES = 12;

/** Returns the name in `knownNames` that is within a small edit distance of `input`, or `undefined`. */
export function findClosestName(input: string, knownNames: Iterable<string>): string | undefined {
  const getEditDistance = (name: string) => distance(input.toLowerCase(), name.toLowerCase());
  const [closestName] = [...knownNames].sort((a, b) => getEditDistance(a) - getEditDistance(b));
  const isClose = closestName !== undefined && getEditDistance(closestName) <= Math.max(2, input.length / 3);
  return isClose ? closestName : undefined;
}

/** Returns a hint that suggests the closest known name, or lists them all if they are few, or else `fallbackHint`. */
export function formatSuggestion(
  input: string,
  knownNames: Iterable<string>,
  fallbackHint = 'Remove it.',
): string {
  const names = [...new Set(knownNames)];
  const closestName = findClosestName(input, names);
  if (closestName !== undefined) return `Did you mean "${closestName}"?`;
  return names.length > 0 && names.length <= MAX_LISTED_NAMES
    ? `Use one of: ${names.join(', ')}.`
    : fallbackHint;
}

/** An expected error that the user can fix. The CLI prints its message without a stack trace. */
export class UserError extends Error {}
