import { detectLanguage } from '#machines/practice/grading.ts';
import { hashContent } from '../../fs/course-directory.ts';
import type { CourseResources } from '../course-resources.ts';
import { readWorkspace } from '../runs/workspace.ts';
import { exerciseSchema } from './schema.ts';

/** An exercise's file, solution and checks. It does not require the runs to be validated. */
export function readExerciseDefinition(resources: CourseResources, name: string | undefined) {
  const yaml = name === undefined ? undefined : resources.exercises.readFile(name);
  const file = yaml?.parse(exerciseSchema);
  if (!yaml || !file) return undefined;
  const solutionName = resources.runLoader.runFiles.resolveName(
    file.solution,
    yaml.getLocation(['solution']),
  );
  const solution = solutionName === undefined ? undefined : resources.runLoader.loadRun(solutionName)?.run;
  const checks = readWorkspace(
    resources.directory,
    file.checks,
    yaml.getLocation(['checks']),
    resources.diagnostics,
  );
  if (!solution || !checks) return undefined;
  if (!solution.files || solution.repeat || solution.retry) {
    return yaml.addError(
      ['solution'],
      `"${file.solution}" cannot be a solution.`,
      'Use a run that has a workspace and no "repeat" or "error".',
    );
  }
  const language = detectLanguage(checks);
  if (!language) {
    return yaml.addError(
      ['checks'],
      `"${file.checks}" contains no test file.`,
      'Add a unittest file such as test_name.py, or a node:test file such as name.test.ts.',
    );
  }
  return { yaml, file, solution, checks, language };
}

export function readExercise(resources: CourseResources, name: string | undefined) {
  const definition = readExerciseDefinition(resources, name);
  if (!definition) return undefined;
  const { yaml, file, checks, language } = definition;
  const highlightedRun = resources.resolveRun(file.solution, yaml.getLocation(['solution']));
  if (!highlightedRun) return undefined;
  return {
    title: file.title,
    hints: file.hints,
    solution: highlightedRun.run,
    highlightIndex: highlightedRun.highlightIndex,
    checks,
    checksHash: hashContent(JSON.stringify(checks)).slice(0, 8),
    language,
  };
}
