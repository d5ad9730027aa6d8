import { loadCourse } from '#compiler/course/load-course.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { openCourse } from '../paths.ts';

/** Prints each task's `id` value, as an author would write it to keep the stored records. */
export async function printIds(courseDirectory: string | undefined) {
  const { diagnostics, outline } = await loadCourse(openCourse(courseDirectory), {});
  if (diagnostics.errors.length > 0)
    throw new UserError(
      'The course has errors, so its ids are incomplete. Run "turn-by-turn check" to list them.',
    );
  for (const { slug, tasks } of outline.modules.flatMap(({ lessons }) => lessons)) {
    if (tasks.length > 0) console.log(slug);
    for (const { id, anchor, label } of tasks) {
      const isStepperGoal = id.startsWith(`${anchor}/`);
      // A StuckLab has one task for each run, whose id starts with the component's.
      const componentId = id.startsWith(`${anchor}-`) ? anchor : id;
      const line = isStepperGoal
        ? `id: ${JSON.stringify(id.slice(anchor.length + 1))}  (goal in ${anchor})`
        : `id="${componentId}"  ${label.replace(/\s+/g, ' ')}`;
      console.log(`  ${line}`);
    }
  }
}
