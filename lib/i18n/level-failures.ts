import { mcpFailures } from './level-parts/mcp.ts';
import { sessionsFailures } from './level-parts/sessions.ts';
import { evalsFailures } from './level-parts/evals.ts';
import { subagentsFailures } from './level-parts/subagents.ts';
import { toolsFailures } from './level-parts/tools.ts';
import { streamingFailures } from './level-parts/streaming.ts';
import { thinkingFailures } from './level-parts/thinking.ts';
import { levelStrings } from './levels.ts';
import { defineStringTable, type StringTable } from './translator.ts';

/** `levelStrings`, and the messages of each part's tests. A page loads it when it first grades. */
export const failureStrings: StringTable = defineStringTable('levels', {
  ...levelStrings.texts,
  ...toolsFailures,
  ...streamingFailures,
  ...thinkingFailures,
  ...sessionsFailures,
  ...mcpFailures,
  ...subagentsFailures,
  ...evalsFailures,
});
