import { stripVTControlCharacters } from 'node:util';
import type { CourseDirectory } from '#compiler/fs/course-directory.ts';
import type { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { addSourceExcerpts } from '#compiler/course/source-excerpts.ts';
import { formatDisplayPath } from './paths.ts';
import type { DiagnosticWithExcerpt } from '#lib/site-data.ts';

export const pluralize = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Prevents text from a course or a log from controlling the terminal. */
export const stripControlCharacters = (text: string) =>
  stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');

/** Of each kind of diagnostic, this many are printed in full, and then up to `MAX_LISTED_COUNT` on one line each. */
const MAX_DETAILED_COUNT = 3;
const MAX_LISTED_COUNT = 10;

/** Two diagnostics are of one kind if their messages differ only in the values that they name. */
const getDiagnosticKind = ({ severity, message }: DiagnosticWithExcerpt) =>
  `${severity} ${message.replace(/"[^"]*"|<[^<>]*>|\d+/g, '')}`;

export function printDiagnostics(
  diagnostics: DiagnosticCollector,
  directory: CourseDirectory,
  print = console.error,
) {
  const formatLocation = ({ file, line, column }: DiagnosticWithExcerpt) =>
    `${formatDisplayPath(directory.toAbsolutePath(file))}:${line}:${column}`;
  for (const group of Map.groupBy(addSourceExcerpts(diagnostics, directory), getDiagnosticKind).values()) {
    const isSummarized = group.length > MAX_DETAILED_COUNT + 1;
    for (const diagnostic of isSummarized ? group.slice(0, MAX_DETAILED_COUNT) : group) {
      const { severity, message, hint, source, offset } = diagnostic;
      const excerpt = source === undefined ? '' : `  | ${source}\n  | ${' '.repeat(offset)}^\n`;
      print(
        stripControlCharacters(
          `${formatLocation(diagnostic)}: ${severity}: ${message}\n${excerpt}  ${hint}\n`,
        ),
      );
    }
    if (!isSummarized) continue;
    const others = group.slice(MAX_DETAILED_COUNT);
    const lines = [
      `${others.length} more of this kind, ${group.length} in all:`,
      ...others.slice(0, MAX_LISTED_COUNT).map((other) => `${formatLocation(other)}: ${other.message}`),
      ...(others.length > MAX_LISTED_COUNT ? ['… "check --json" lists them all.'] : []),
    ];
    print(stripControlCharacters(`${lines.join('\n  ')}\n`));
  }
}

export const formatDiagnosticCounts = ({ all, errors }: DiagnosticCollector) =>
  `${pluralize(errors.length, 'error')}, ${pluralize(all.length - errors.length, 'warning')}`;

/** Creates a progress callback that prints at most once per second, starting after the first second. */
export function createProgressReporter(label: string) {
  let lastReportMs = Date.now();
  return (completedCount: number, totalCount: number) => {
    if (Date.now() - lastReportMs < 1000) return;
    lastReportMs = Date.now();
    console.error(`${label} ${completedCount} / ${totalCount}`);
  };
}
