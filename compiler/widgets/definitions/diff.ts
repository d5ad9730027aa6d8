import { createDiffLines } from '#lib/code-lines.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { runNameSchema } from '../prop-schemas.ts';
import { reportError, simulateFiniteRun } from '../run-lookup.ts';

export const diffWidget = defineWidget({
  name: 'Diff',
  propsSchema: createObjectSchema({ run: runNameSchema }),
  loadData(props, context) {
    const simulated = simulateFiniteRun(props.run, context);
    if (!simulated) return undefined;
    const { changes } = getFileSnapshot(simulated.run.files, simulated.playback.trace);
    if (changes.length === 0)
      return reportError(context, `Run "${props.run}" changes no file.`, 'Use a run that does.');
    return {
      diffs: changes.map((change) => ({
        title: change.path,
        lines: createDiffLines(change, simulated.highlightIndex),
      })),
    };
  },
});
