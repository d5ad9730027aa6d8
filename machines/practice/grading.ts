import { parseTestReport } from '../command-analysis/test-report.ts';
import type { Files } from '../types/events.ts';
import type { FileMap } from '../types/file-map.ts';
import type { Language } from '../types/run-script.ts';
import type { CommandRunner } from './attempt.ts';

export interface Verdict {
  passed: boolean;
  output: string;
}

const MAX_VERDICT_OUTPUT_LENGTH = 20_000;

const isPythonTestFile = (path: string) => /(^|\/)test[^/]*\.py$/.test(path);

/** The files that `node --test` runs by default. */
export const isJavaScriptTestFile = (path: string) =>
  !path.includes('node_modules/') &&
  /(^|\/)(test\/.+|test|test-[^/]+|[^/]+[._-]test)\.[cm]?[jt]s$/.test(path);

const TEST_RUNNERS = {
  python: { isTestFile: isPythonTestFile, command: 'python -m unittest -v' },
  javascript: { isTestFile: isJavaScriptTestFile, command: 'node --test' },
};

/** Returns the language of the tests in `checks`, or `undefined` if it has none. */
export const detectLanguage = (checks: Files) =>
  (Object.keys(TEST_RUNNERS) as Language[]).find((language) =>
    Object.keys(checks).some(TEST_RUNNERS[language].isTestFile),
  );

/** Copies `checks` over `fileMap` and runs only those tests, so that edits to the visible tests have no effect. */
export async function gradeSubmission(
  fileMap: FileMap,
  checks: Files,
  runCommand: CommandRunner,
): Promise<Verdict> {
  const { isTestFile, command } = TEST_RUNNERS[detectLanguage(checks) ?? 'python'];
  const testPaths = Object.keys(checks).filter(isTestFile);
  const quotedPaths = testPaths.map((path) => `'${path.replaceAll("'", "'\\''")}'`);
  const { output, exitCode } = await runCommand(
    [command, ...quotedPaths].join(' '),
    new Map([...fileMap, ...Object.entries(checks)]),
  );
  // Node counts a file that exits with status 0 before its tests run as a passed test, under the file's name.
  const hasExitedEarly = testPaths.some((path) => output.includes(`✔ ${path}`));
  const hasOnlyPasses = /^[1-9]\d* passed$/.test(parseTestReport(output)?.counts ?? '');
  return {
    passed: exitCode === 0 && hasOnlyPasses && !hasExitedEarly,
    output: output.slice(-MAX_VERDICT_OUTPUT_LENGTH),
  };
}
