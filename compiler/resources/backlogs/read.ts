import type { Backlog, BacklogItem } from '#machines/grow/decision.ts';
import { type CourseResources } from '../course-resources.ts';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { backlogSchema } from './schema.ts';

export function readBacklog(resources: CourseResources, name: string | undefined) {
  const yaml = name === undefined ? undefined : resources.backlogs.readFile(name);
  const file = yaml?.parse(backlogSchema);
  if (!yaml || !file) return undefined;
  const { scope, prompt, redirect } = file;
  const highlightIndex: HighlightIndex = {};
  const scenarios = file.scenarios.map(({ title, items }, scenarioIndex): Backlog | undefined => {
    const resolvedItems = items.map((entry, itemIndex): BacklogItem | undefined => {
      const runName = entry.run;
      const item: BacklogItem = { task: entry.task, blocker: entry.blocker, unblockCondition: entry.lift };
      if (runName === undefined) return item;
      const path = ['scenarios', scenarioIndex, 'items', itemIndex, 'run'];
      const highlightedRun = resources.resolveRun(runName, yaml.getLocation(path));
      if (!highlightedRun) return undefined;
      if (!highlightedRun.run.files || highlightedRun.run.repeat || highlightedRun.run.retry) {
        return yaml.addError(
          path,
          `"${runName}" cannot be a backlog item's run.`,
          'Use a run that has a workspace and no "repeat" or "error".',
        );
      }
      for (const [file, lines] of Object.entries(highlightedRun.highlightIndex))
        highlightIndex[file] = { ...highlightIndex[file], ...lines };
      return { ...item, run: highlightedRun.run };
    });
    return resolvedItems.every((item) => item !== undefined)
      ? { title, scope, prompt, items: resolvedItems }
      : undefined;
  });
  return scenarios.every((backlog) => backlog !== undefined)
    ? { backlogs: scenarios, highlightIndex, redirect }
    : undefined;
}
