import { Playback } from '#machines/playback/playback.ts';
import type { CommandRunner } from '#machines/practice/attempt.ts';
import { gradeSubmission } from '#machines/practice/grading.ts';
import { executeEdit } from '#machines/tools/edit.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { applyChanges, createFileMap } from '#machines/types/file-map.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import { parseTestReport } from '#machines/trace/test-report.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { readExerciseDefinition } from '../resources/exercises/read.ts';
import type { WorkspaceSnapshotStore } from './snapshot-store.ts';

function describeFailure(output: string): string {
  const report = parseTestReport(output);
  if (!report) return output.trimEnd().split('\n').at(-1) || 'no output';
  return report.reason ? `${report.counts}: ${report.reason}` : report.counts;
}

/**
 * Reports each exercise whose solution fails its checks, or whose starting files or wrong fixes pass them.
 * The verdict is the one that a learner would get.
 */
export async function verifyExercises(resources: CourseResources, snapshotStore: WorkspaceSnapshotStore) {
  const shell: CommandRunner = async (command, fileMap) => {
    const outcome = await snapshotStore.runCommand(
      snapshotStore.createSnapshot(undefined, Object.fromEntries(fileMap)),
      command,
    );
    if (!('stopped' in outcome)) return outcome.recording;
    return { exitCode: 1, output: `The checks exceeded the ${outcome.stopped} limit.` };
  };
  for (const name of resources.exercises.files.keys()) {
    const exercise = readExerciseDefinition(resources, name);
    if (!exercise) continue;
    const { yaml, file, solution, checks } = exercise;
    const { trace } = new Playback({ run: solution, agent: piAgent }, { mode: 'parallel' });
    const solutionFiles = getFileSnapshot(solution.files, trace).fileMap;
    const solutionVerdict = await gradeSubmission(solutionFiles, checks, shell);
    if (!solutionVerdict.passed) {
      yaml.addError(
        ['solution'],
        `The solution "${file.solution}" does not pass the checks "${file.checks}": ${describeFailure(solutionVerdict.output)}`,
        'Correct the solution or the checks. Every check must run and pass.',
      );
    }
    if ((await gradeSubmission(createFileMap(solution.files), checks, shell)).passed) {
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
      else if ((await gradeSubmission(wrongFiles, checks, shell)).passed)
        yaml.addError(
          ['wrongFixes', index],
          `This wrong fix passes the checks "${file.checks}".`,
          'Add a check that it fails.',
        );
    }
  }
}
