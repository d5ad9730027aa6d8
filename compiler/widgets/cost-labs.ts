import type { LoadContext } from './definition.ts';
import { createCountSchema } from './prop-schemas.ts';
import { reportError, simulateFiniteRun } from './run-lookup.ts';

/** A lab draws one bar for each turn, and `CacheLab` simulates the run again for each input. */
export const MAX_LAB_TURN_COUNT = 200;

export const compactionProps = {
  keep: createCountSchema(100_000).default(500),
  summary: createCountSchema(10_000).default(200),
};

/** Simulates the run `name`, or reports an error if a model call fails or the turn count is out of range. */
export function simulateLabRun(name: string, context: LoadContext) {
  const simulated = simulateFiniteRun(name, context);
  if (!simulated) return undefined;
  const { turns } = simulated.playback.trace;
  const failedTurn = turns.find(({ response }) => ['error', 'aborted'].includes(response?.stopReason ?? ''));
  if (failedTurn)
    return reportError(
      context,
      `The model call of turn ${failedTurn.number} of run "${name}" fails, so its cost is unknown.`,
      'Use a run in which every model call succeeds.',
    );
  const turnCount = turns.length;
  if (turnCount >= 2 && turnCount <= MAX_LAB_TURN_COUNT) return simulated;
  return reportError(
    context,
    `Run "${name}" has ${turnCount} turn(s).`,
    `Use a run of 2 to ${MAX_LAB_TURN_COUNT} turns.`,
  );
}

/** Like `simulateLabRun`, for a lab that adds turns, which requires Pi's tools and computed results. */
export function simulateAuthoredPiRun(name: string, context: LoadContext) {
  const simulated = simulateLabRun(name, context);
  if (!simulated || (!simulated.run.agent && simulated.run.origin === 'authored')) return simulated;
  return reportError(
    context,
    `Run "${name}" ${simulated.run.agent ? 'has an "agent"' : 'is captured'}.`,
    'Use an authored run without "agent".',
  );
}
