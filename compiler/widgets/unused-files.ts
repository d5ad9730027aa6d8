import type { HighlightedRun } from '#lib/widget-data.ts';

/** Omits the contents of the files that the script never names. Only the Files view would show them. */
export function omitUnusedFiles({ run, highlightIndex }: HighlightedRun): HighlightedRun {
  if (!run.files) return { run, highlightIndex };
  const script = JSON.stringify({ ...run, files: undefined }).normalize();
  const isUsed = (path: string) =>
    script.includes(JSON.stringify(path.split('/').at(-1)).slice(1, -1).normalize());
  const pickUsed = <Value>(valuesByPath: Record<string, Value>) =>
    Object.fromEntries(Object.entries(valuesByPath).filter(([path]) => isUsed(path)));
  return {
    run: {
      ...run,
      files: pickUsed(run.files),
      omittedPaths: Object.keys(run.files).filter((path) => !isUsed(path)),
    },
    highlightIndex: pickUsed(highlightIndex),
  };
}
