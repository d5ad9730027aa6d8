import { computeChanges, isWorkspaceFile, splitLines, type FileMap } from '../types/file-map.ts';

/** The files as they were when a test process ended. */
export interface TestRun {
  fileMap: FileMap;
  /** What the process printed. Required only if a pipeline may not yet have written it to a file. */
  output?: string;
}

/** The files that the runtime can import. */
const SOURCE_PATH = /\.(py|[cm]?[jt]s|json)$/;

/**
 * Whether `testRun` ran on `finalFiles`. A file that is not source code is ignored if it only appeared after the tests,
 * if it received their output, or if it was removed and is not in `startingFiles`. A test log is each of those in turn.
 */
export function hasTestedFiles(
  { fileMap, output = '' }: TestRun,
  finalFiles: FileMap,
  startingFiles: FileMap,
) {
  return Object.entries(computeChanges(fileMap, finalFiles)).every(([path, text]) => {
    if (!isWorkspaceFile(path)) return true;
    if (SOURCE_PATH.test(path)) return false;
    if (text === null) return !startingFiles.has(path);
    const lastLine = splitLines(text).findLast(Boolean);
    const isTestOutput = lastLine !== undefined && splitLines(output).includes(lastLine);
    return isTestOutput || !(fileMap.get(path) || startingFiles.has(path));
  });
}
