import { summarizeRun } from '#machines/playback/run-summary.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { runNameSchema } from '../prop-schemas.ts';
import { simulateFiniteRun } from '../run-lookup.ts';

export const agentOrScriptWidget = defineWidget({
  name: 'AgentOrScript',
  propsSchema: createObjectSchema({ run: runNameSchema }),
  loadData(props, context) {
    const simulated = simulateFiniteRun(props.run, context);
    if (!simulated) return undefined;
    const { run, playback } = simulated;
    const toolDurationMs = playback.trace.calls.reduce(
      (sum, { executed, ended }) => sum + (executed && ended ? ended.timeMs - executed.timeMs : 0),
      0,
    );
    return { title: run.title, summary: summarizeRun(playback), toolDurationMs };
  },
});
