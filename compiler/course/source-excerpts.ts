import type { DiagnosticWithExcerpt } from '#lib/site-data.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { MAX_YAML_BYTES } from '../yaml/yaml-collection.ts';

const MAX_EXCERPT_LENGTH = 100;

/** Returns the diagnostics sorted by location, each with its source line. */
export function addSourceExcerpts(
  diagnostics: DiagnosticCollector,
  directory: CourseDirectory,
): DiagnosticWithExcerpt[] {
  const files = new Map<string, string[] | undefined>();
  const secretLines = new Set(
    diagnostics.all.flatMap(({ file, line, containsSecret }) => (containsSecret ? `${file}:${line}` : [])),
  );
  return diagnostics.sorted.map((diagnostic) => {
    const { file, line, column } = diagnostic;
    if (!files.has(file))
      files.set(file, directory.readText(file, MAX_YAML_BYTES, new DiagnosticCollector())?.split('\n'));
    const start = column > MAX_EXCERPT_LENGTH ? column - MAX_EXCERPT_LENGTH / 2 : 0;
    const source = files
      .get(file)
      ?.[line - 1]?.slice(start, start + MAX_EXCERPT_LENGTH)
      .replaceAll('\t', ' ');
    return {
      ...diagnostic,
      source: source?.trim() && !secretLines.has(`${file}:${line}`) ? source : undefined,
      offset: column - 1 - start,
    };
  });
}
