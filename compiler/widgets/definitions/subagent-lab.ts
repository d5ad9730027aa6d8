import { isDeepStrictEqual } from 'node:util';
import { compareSubagent } from '#machines/cost/subagent.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { MAX_LAB_TURN_COUNT, simulateAuthoredPiRun } from '../cost-labs.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';

export const subagentLabWidget = defineWidget({
  name: 'SubagentLab',
  propsSchema: createObjectSchema({
    run: runNameSchema,
    subagent: runNameSchema,
    replaces: createCountSchema(MAX_LAB_TURN_COUNT),
  }),
  minutes: 2,
  loadData({ run, subagent: subagentName, replaces }, context) {
    const direct = simulateAuthoredPiRun(run, context);
    const subagent = simulateAuthoredPiRun(subagentName, context);
    if (!direct || !subagent) return undefined;
    const { turns } = direct.run;
    if (
      replaces >= turns.length ||
      turns.slice(0, replaces).some(({ calls, steer }) => !calls.length || steer)
    )
      return reportError(
        context,
        `The first ${replaces} turn(s) of run "${run}" include its last turn, a closing answer or a user message.`,
        'Reduce "replaces".',
      );
    if (!isDeepStrictEqual(direct.run.files, subagent.run.files))
      return reportError(
        context,
        `Runs "${run}" and "${subagentName}" start from different files.`,
        'Give them the same "workspace" or "after".',
      );
    const delegatedCalls = [
      ...direct.playback.trace.calls.filter(({ turn }) => turn <= replaces),
      ...subagent.playback.trace.calls,
    ];
    const [change] = delegatedCalls.flatMap(({ result }) => result?.changes ?? []);
    if (change)
      return reportError(
        context,
        `Run "${subagentName}" or the first ${replaces} turn(s) of run "${run}" change "${change.path}".`,
        'Delegate only turns that change no file.',
      );
    const finalResponse = subagent.playback.trace.turns.at(-1)?.response;
    if (finalResponse?.stopReason !== 'stop' || !finalResponse.text)
      return reportError(
        context,
        `Run "${subagentName}" has no closing answer to return.`,
        'End it with a turn that has only "say".',
      );
    return compareSubagent(direct.run, subagent.run, replaces);
  },
});
