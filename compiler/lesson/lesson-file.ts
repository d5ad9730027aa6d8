import { hashContent, BYTES_PER_MB, type CourseDirectory } from '../fs/course-directory.ts';
import { splitFrontMatter, type FrontMatter } from './front-matter.ts';
import { findExcessiveNesting, MAX_NESTING_DEPTH } from './nesting.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';

export const MAX_LESSON_BYTES = 1 * BYTES_PER_MB;

const DRAFTS_DIRECTORY = /(^|\/)_drafts\//i;

export interface LessonFile {
  file: string;
  data: FrontMatter;
  /** The source with its front matter replaced by blank lines, which preserves line numbers. */
  body: string;
  frontMatter?: YamlFile;
  /** A hash of the source, including the front matter. */
  digest: string;
}

function parseLesson(
  file: string,
  text: string,
  diagnostics: DiagnosticCollector,
): Omit<LessonFile, 'digest'> | undefined {
  const { data, body, frontMatter } = splitFrontMatter(file, text, diagnostics);
  const line = findExcessiveNesting(body);
  if (line !== undefined) {
    const message = `Nesting exceeds the limit of ${MAX_NESTING_DEPTH} levels.`;
    return diagnostics.addError({ file, line, column: 1 }, message, 'Flatten it.');
  }
  const isDraft = DRAFTS_DIRECTORY.test(file) || /^(false|no|off|0)$/i.test(String(data.published));
  return { file, data: isDraft ? { ...data, draft: true } : data, body, frontMatter };
}

/** `dev` reads every lesson at each save, and parses only those whose text has changed. */
const parseCache = new Map<string, { text: string; lesson?: LessonFile; found: DiagnosticCollector }>();

export function readLessonFile(
  directory: CourseDirectory,
  file: string,
  diagnostics: DiagnosticCollector,
): LessonFile | undefined {
  const text = directory.readText(file, MAX_LESSON_BYTES, diagnostics);
  if (text === undefined) return undefined;
  let cached = parseCache.get(file);
  if (cached?.text !== text) {
    const found = new DiagnosticCollector();
    const lesson = parseLesson(file, text, found);
    cached = { text, found, lesson: lesson && { ...lesson, digest: hashContent(text) } };
    parseCache.set(file, cached);
  }
  diagnostics.add(...cached.found.all);
  return cached.lesson;
}
