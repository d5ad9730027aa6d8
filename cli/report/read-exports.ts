import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '#lib/i18n/translator.ts';
import type { Records } from '#lib/progress/merge.ts';
import { MAX_IMPORT_BYTES, parseExport, type Refusal } from '#lib/progress/transfer.ts';
import { pluralize } from '../output.ts';
import { formatDisplayPath } from '../paths.ts';

export interface ExportFile {
  /** The path as it is displayed. */
  file: string;
  name?: string;
  records: Records;
}

/** Something that the instructor should know about one input file. */
export interface FileNotice {
  file: string;
  kind: 'skipped' | 'duplicate' | 'merged' | 'warning';
  message: string;
}

export const collator = new Intl.Collator('en', { numeric: true });

/** Hidden files, and the metadata that archivers and file managers add to a directory. */
const IGNORED_NAME = /^(\.|(__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$)/;

/** Returns the notice for a failed system call, and rethrows any other error. */
function createReadErrorNotice(path: string, error: unknown): FileNotice {
  if (!(error instanceof Error && 'code' in error)) throw error;
  const message =
    error.code === 'ENOENT' ? 'It does not exist.' : `It cannot be read (${String(error.code)}).`;
  return { file: formatDisplayPath(path), kind: 'skipped', message };
}

/** Lists each file in or below `inputPaths` once. `excludedRealPaths` applies only to files found in a directory. */
export function listInputFiles(inputPaths: string[], excludedRealPaths: string[]) {
  const pathsByRealPath = new Map<string, string>();
  const visitedDirectories = new Set<string>();
  const notices: FileNotice[] = [];

  function visitPath(path: string, isArgument: boolean) {
    try {
      const realPath = realpathSync.native(path);
      if (!statSync(path).isDirectory()) {
        if (isArgument || !excludedRealPaths.includes(realPath)) pathsByRealPath.getOrInsert(realPath, path);
      } else if (!visitedDirectories.has(realPath)) {
        visitedDirectories.add(realPath);
        for (const name of readdirSync(path).sort(collator.compare))
          if (!IGNORED_NAME.test(name)) visitPath(join(path, name), false);
      }
    } catch (error) {
      notices.push(createReadErrorNotice(path, error));
    }
  }
  for (const path of inputPaths) visitPath(path, true);
  return { pathsByRealPath, notices };
}

function explainRefusal({ refused, course }: Refusal, courseId: string, text: string): string {
  if (refused === 'otherCourse') return `Its course id is "${course?.slice(0, 100)}", not "${courseId}".`;
  if (refused === 'newer') return 'It has a newer format version. Upgrade turn-by-turn to read it.';
  if (text.startsWith('PK\x03\x04')) return 'It is a ZIP archive. Extract it first.';
  if (text.includes('{\0')) return 'It is not UTF-8 text. Use the file as it was exported.';
  return 'It is damaged, or is not exported progress.';
}

function readExport(path: string, courseId: string): { exportFile?: ExportFile; notice?: FileNotice } {
  const file = formatDisplayPath(path);
  const skipFile = (message: string) => ({ notice: { file, kind: 'skipped' as const, message } });
  const stats = statSync(path);
  if (!stats.isFile()) return skipFile('It is not a regular file.');
  if (stats.size > MAX_IMPORT_BYTES)
    return skipFile(`It exceeds the limit of ${formatNumber(MAX_IMPORT_BYTES / 1e6, 1)} MB.`);
  const text = new TextDecoder().decode(readFileSync(path));
  const parsed = parseExport(courseId, text);
  if ('refused' in parsed) return skipFile(explainRefusal(parsed, courseId, text));
  const { records } = parsed;
  const invalidCount = parsed.unreadable.length;
  const message = `${pluralize(invalidCount, 'record')} could not be read. The rest of the file was read.`;
  return {
    exportFile: { file, name: parsed.name, records },
    notice: invalidCount > 0 ? { file, kind: 'warning', message } : undefined,
  };
}

/** Reads the exports of the course `courseId` among `paths`. Every other file gets a notice. */
export function readExports(paths: string[], courseId: string) {
  const results = paths.map((path): ReturnType<typeof readExport> => {
    try {
      return readExport(path, courseId);
    } catch (error) {
      return { notice: createReadErrorNotice(path, error) };
    }
  });
  return {
    exportFiles: results.flatMap(({ exportFile }) => exportFile ?? []),
    notices: results.flatMap(({ notice }) => notice ?? []),
  };
}
