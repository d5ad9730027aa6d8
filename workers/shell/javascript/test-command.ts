import picomatch from 'picomatch/posix.js';
import { isJavaScriptTestFile } from '#machines/practice/grading.ts';
import type { Process } from '../process.ts';
import type { Program, TestResults } from './host-protocol.ts';
import { resolvePath } from './modules.ts';
import type { ProgramResult } from './program.ts';
import { formatTestSummary } from './test-summary.ts';

const NAME_PATTERN_OPTION = '--test-name-pattern';

/** Implements `node --test`. `args` are paths, globs and `--test-name-pattern`. */
export async function runTestFiles(
  { disk, cwd, write }: Process,
  args: string[],
  execute: (program: Program) => Promise<ProgramResult>,
): Promise<number> {
  const splitArgs = args.flatMap((argument) =>
    argument.startsWith(`${NAME_PATTERN_OPTION}=`)
      ? [NAME_PATTERN_OPTION, argument.slice(NAME_PATTERN_OPTION.length + 1)]
      : argument,
  );
  const optionIndex = splitArgs.indexOf(NAME_PATTERN_OPTION);
  const [, namePattern] = optionIndex === -1 ? [] : splitArgs.splice(optionIndex, 2);
  const filePaths = [...disk.keys()].filter((path) => disk.get(path)).sort();
  const findMatches = (pattern: string) => {
    const isMatch = picomatch(resolvePath(cwd, pattern));
    return filePaths.filter((path) => path === resolvePath(cwd, pattern) || isMatch(path));
  };
  const unmatchedPattern = splitArgs.find((pattern) => findMatches(pattern).length === 0);
  if (unmatchedPattern !== undefined) {
    write('stderr', `Could not find '${unmatchedPattern}'\n`);
    return 1;
  }
  const testPaths =
    splitArgs.length > 0
      ? splitArgs.flatMap(findMatches)
      : filePaths.filter(
          (path) => path.startsWith(`${cwd}/`) && isJavaScriptTestFile(path.slice(cwd.length + 1)),
        );

  const results: TestResults[] = [];
  for (const path of new Set(testPaths)) {
    const { exitCode, testResults } = await execute({ path, args: [], testOptions: { namePattern } });
    if (testResults) results.push(testResults);
    if (testResults && (exitCode === 0 || testResults.counts.fail > 0)) continue;
    // As in Node, a file that reports no test counts as one test, judged by its exit status.
    const hasPassed = exitCode === 0;
    const line = `${hasPassed ? '✔' : '✖'} ${path.replace(`${cwd}/`, '')}`;
    write('stdout', `${line}\n`);
    results.push({
      counts: { tests: 1, suites: 0, pass: Number(hasPassed), fail: Number(!hasPassed), skipped: 0, todo: 0 },
      failures: hasPassed ? [] : [`${line}\n  The file exited with status ${exitCode}.`],
    });
  }
  write('stdout', formatTestSummary(results));
  return results.some(({ counts }) => counts.fail > 0) ? 1 : 0;
}
