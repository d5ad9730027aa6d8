import { posix } from 'node:path';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import type { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { IgnoreRules } from '#compiler/fs/ignore-rules.ts';
import { findNameIgnoringCase } from '#compiler/fs/names.ts';
import { createFiles, formatDisplayPath } from '../paths.ts';
import { prepareYamlFile } from '../run-file.ts';
import exercise from './exercise.yaml' with { type: 'text' };
import level from './level.yaml' with { type: 'text' };
import source from './mean.py' with { type: 'text' };
import solution from './solution.yaml' with { type: 'text' };
import checks from './test_mean.py' with { type: 'text' };

const RENAME_HINT = 'Choose another name.';

/** Replaces each `$key` in `template` with its entry in `values`, as a quoted YAML string. */
const fillTemplate = (template: string, values: Record<string, string>) =>
  template.replace(/\$(\w+)/g, (_, key: string) => JSON.stringify(values[key]));

/** Creates `files`, unless the course would ignore one of them. */
function createCourseFiles({ root }: CourseDirectory, files: (readonly [path: string, content: string])[]) {
  const ignoreRules = new IgnoreRules(root);
  for (const [path] of files) {
    const rule = ignoreRules.findRule(path, false);
    if (rule)
      throw new UserError(
        `${path} would be ignored by the pattern "${rule.pattern}" in ${rule.source ?? 'the defaults'}, so nothing was written. ${RENAME_HINT}`,
      );
  }
  createFiles(root, files, RENAME_HINT);
}

/** Creates `exercises/<path>.yaml`, its solution run and its two workspaces. */
export function createExercise(directory: CourseDirectory, path: string, title: string) {
  const name = posix.basename(path);
  const values = { title, workspace: name, checks: `${name}-checks`, solution: `${name}-solution` };
  const files = [
    prepareYamlFile(directory, 'exercise', path, fillTemplate(exercise, values)),
    prepareYamlFile(directory, 'run', `${path}-solution`, fillTemplate(solution, values)),
    [`workspaces/${values.workspace}/mean.py`, source] as const,
    [`workspaces/${values.checks}/test_mean.py`, checks] as const,
  ];
  for (const workspace of [values.workspace, values.checks]) {
    const existingName = findNameIgnoringCase(directory.listEntries('workspaces'), workspace);
    if (existingName)
      throw new UserError(
        `${formatDisplayPath(directory.toAbsolutePath(`workspaces/${existingName}`))} exists already, so nothing was written. ${RENAME_HINT}`,
      );
  }
  createCourseFiles(directory, files);
  console.log(`Show it in a lesson with: <Exercise name="${name}" />`);
}

/** Creates `levels/<path>.yaml`. */
export function createLevel(directory: CourseDirectory, path: string, title: string) {
  const file = prepareYamlFile(directory, 'level', path, fillTemplate(level, { title }));
  createCourseFiles(directory, [file]);
  console.log(`Show it in a lesson with: <Level name="${posix.basename(path)}" />`);
  console.log("A level has no task statement, so write the task in the lesson's text above it.");
}
