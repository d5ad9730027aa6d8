import type { LessonPage, PlaygroundData } from '#lib/site-data.ts';

/** Returns the workspace of each exercise in `pages`, and their last captured run. */
export function createPlaygroundData(pages: LessonPage[]): PlaygroundData {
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
    .findLast(({ run }) => run.origin === 'captured');
  return {
    workspaces: [...new Map(workspaces.map((workspace) => [workspace.name, workspace])).values()],
    capturedRun: stepper && { run: stepper.run, highlightIndex: stepper.highlightIndex },
  };
}
