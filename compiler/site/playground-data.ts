import type { LessonPage, PlaygroundData } from '#lib/site-data.ts';

/** Returns the workspace of each exercise in `pages`, and the run `runName` as one of their steppers has it. */
export function createPlaygroundData(pages: LessonPage[], runName?: string): PlaygroundData {
  const workspaces = pages
    .flatMap(({ widgets }) => Object.values(widgets.Exercise ?? {}))
    .map(({ name, title, language, solution: { prompt, files = {} } }) => ({
      name,
      title,
      language,
      prompt,
      files,
    }));
  const stepper = pages
    .flatMap(({ widgets }) => Object.values(widgets.Stepper ?? {}))
    .find(({ run }) => run.name === runName);
  return {
    workspaces: [...new Map(workspaces.map((workspace) => [workspace.name, workspace])).values()],
    capturedRun: stepper && { run: stepper.run, highlightIndex: stepper.highlightIndex },
  };
}
