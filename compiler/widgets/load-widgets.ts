import type { LessonPage, ProgressTask } from '#lib/site-data.ts';
import type { WidgetName } from '#lib/widget-data.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import type { WidgetUse } from './definition.ts';
import { WIDGETS } from './registry.ts';

export async function preloadWidgets(uses: WidgetUse[], resources: CourseResources) {
  for (const { name, rawProps } of uses)
    await WIDGETS[name].preloadData?.(WIDGETS[name].propsSchema.parse(rawProps), resources);
}

/** Loads the data, the tasks and the total minutes of a lesson's widgets. `isComplete` is `false` if any of them reported an error. */
export function loadWidgets(uses: WidgetUse[], resources: CourseResources) {
  const widgets: LessonPage['widgets'] = {};
  const tasks: ProgressTask[] = [];
  let minutes = 0;

  function loadWidget<Name extends WidgetName>(use: WidgetUse<Name>): boolean {
    const { name, id, location, rawProps, text, routeIds } = use;
    const definition = WIDGETS[name];
    const data = definition.loadData
      ? definition.loadData(definition.propsSchema.parse(rawProps), { resources, location, text, uses })
      : use.data;
    if (!data) return false;
    widgets[name] = { ...widgets[name], [id]: data };
    tasks.push(
      ...(definition.listTasks?.(data, id) ?? []).map((task) => ({ ...task, ...(routeIds && { routeIds }) })),
    );
    minutes += definition.estimateMinutes?.(data) ?? definition.minutes ?? 0;
    return true;
  }

  const results = uses.map(loadWidget);
  return { widgets, tasks, minutes, isComplete: results.every(Boolean) };
}
