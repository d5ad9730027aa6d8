import { Playback } from '#machines/playback/playback.ts';
import type { CommandRunner } from '#machines/practice/attempt.ts';
import { detectLanguage, gradeSubmission } from '#machines/practice/grading.ts';
import { executeEdit } from '#machines/tools/edit.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { applyChanges, createFileMap } from '#machines/types/file-map.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import { parseTestReport } from '#machines/command-analysis/test-report.ts';
import { COMMAND_TIMEOUT_SECONDS } from '#workers/shell/protocol.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { readExerciseDefinition } from '../resources/exercises/read.ts';
import type { LearnerRuntime } from '../runtime/learner-runtime.ts';

function describeFailure(output: string): string {
  const report = parseTestReport(output);
  if (!report) return output.trimEnd().split('\n').at(-1) || 'no output';
  return report.reason ? `${report.counts}: ${report.reason}` : report.counts;
}

const RUNTIME_HINTS = {
  python: 'It has the standard library and no packages, so write tests with unittest.',
  javascript: 'It has no packages, and only the Node modules and globals that docs/exercises.md lists.',
};

/** Returns the module or Node global whose absence `output` reports. */
function findMissingDependency(output: string): string | undefined {
  const globalName = /ReferenceError: '?(\w+)'? is not defined/.exec(output)?.[1];
  if (globalName !== undefined && globalName in globalThis) return globalName;
  return /(?:No module named|Cannot find (?:module|package)|No such built-in module:) '?(\w[\w:/.-]*|@[\w/.-]+)/.exec(
    output,
  )?.[1];
}

/**
 * Reports each exercise whose solution fails its checks, or whose starting files or wrong fixes pass them.
 * The verdict is the one that a learner would get. Returns the number of exercises that were run.
 */
export async function verifyExercises(resources: CourseResources, runtime: LearnerRuntime): Promise<number> {
  let exerciseCount = 0;
  for (const name of resources.exercises.files.keys()) {
    const exercise = readExerciseDefinition(resources, name);
    if (!exercise) continue;
    exerciseCount++;
    const { yaml, file, solution, checks, language } = exercise;
    await runtime.restartEngine(language);
    let hasTimedOut = false;
    const runCommand: CommandRunner = async (command, fileMap) => {
      const recording = await runtime.runCommand(command, fileMap, language);
      hasTimedOut = !recording;
      return recording ?? { exitCode: 124, output: '' };
    };
    const { trace } = new Playback({ run: solution, agent: piAgent }, { mode: 'parallel' });
    const solutionFiles = getFileSnapshot(solution.files, trace).fileMap;
    const { passed, output } = await gradeSubmission(solutionFiles, checks, runCommand);
    if (hasTimedOut) {
      yaml.addError(
        ['checks'],
        `The checks "${file.checks}" time out after ${runtime.timeoutSeconds} s on the solution "${file.solution}".`,
        `Remove the infinite loop or the wait, or use smaller inputs. The page allows ${COMMAND_TIMEOUT_SECONDS} s.`,
      );
      continue;
    }
    if (!passed) {
      const dependency = findMissingDependency(output);
      const failure = `The solution "${file.solution}" does not pass the checks "${file.checks}"`;
      if (dependency)
        yaml.addError(
          [Object.values(checks).some((text) => text.includes(dependency)) ? 'checks' : 'solution'],
          `${failure}: the learner's runtime has no "${dependency}".`,
          RUNTIME_HINTS[language],
        );
      else
        yaml.addError(
          ['solution'],
          `${failure}: ${describeFailure(output)}`,
          "Correct the solution or the checks. Every check must run and pass in the learner's runtime, which docs/exercises.md describes.",
        );
    }
    const visibleFiles = Object.fromEntries(solutionFiles);
    if (passed && detectLanguage(visibleFiles) === language) {
      const dependency = findMissingDependency(
        (await gradeSubmission(solutionFiles, visibleFiles, runCommand)).output,
      );
      if (dependency)
        resources.diagnostics.addWarning(
          yaml.getLocation(['solution']),
          `The tests in the workspace of "${file.solution}" fail: the learner's runtime has no "${dependency}".`,
          RUNTIME_HINTS[language],
        );
    }
    if ((await gradeSubmission(createFileMap(solution.files), checks, runCommand)).passed) {
      yaml.addError(
        ['checks'],
        `The starting files already pass the checks "${file.checks}".`,
        'Add a check that fails until the task is done.',
      );
    }
    for (const [index, { path, ...edit }] of file.wrongFixes.entries()) {
      const { text, changes } = executeEdit({ path, edits: [edit] }, solutionFiles);
      const wrongFiles = new Map(solutionFiles);
      applyChanges(wrongFiles, changes);
      if (!changes)
        yaml.addError(
          ['wrongFixes', index],
          `This edit does not apply: ${text}`,
          "Match the text of the solution's final file.",
        );
      else if ((await gradeSubmission(wrongFiles, checks, runCommand)).passed)
        yaml.addError(
          ['wrongFixes', index],
          `This wrong fix passes the checks "${file.checks}".`,
          'Add a check that it fails.',
        );
    }
  }
  return exerciseCount;
}
