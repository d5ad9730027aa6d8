import { getMostExpensiveTurns } from '#lib/logs/diagnosis/token-cost.ts';
import { simulateCacheScenario } from '#machines/cost/cache-scenario.ts';
import { computeCost, computeUncachedCost, EXAMPLE_PRICES } from '#machines/cost/prefix-cache.ts';
import { sumBy } from '#machines/cost/requests.ts';
import { createLimitedPlayback, isSolved } from '#machines/playback/limits.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import { detectTracePatterns, TRACE_PATTERNS } from '#machines/trace/patterns.ts';
import { splitIntoRuns } from '#machines/trace/runs.ts';
import type { TurnRecord } from '#machines/trace/trace.ts';
import { compactionProps, MAX_LAB_TURN_COUNT, simulateLabRun } from './cost-labs.ts';
import type { LoadContext } from './definition.ts';
import { reportError, resolveAgentRun, resolveTaskRuns, simulateFiniteRun } from './run-lookup.ts';
import { computeMetrics } from './run-metrics.ts';
import type { StatQuery } from './stat-query.ts';

/** The metrics that a source has. A missing key is one that it does not have. */
type MetricValues = Partial<Record<StatQuery['of'], number>>;

/** Reports each prop of `query` that is not in `allowedProps`, since it would have no effect. */
function validateProps(query: StatQuery, allowedProps: (keyof StatQuery)[], context: LoadContext) {
  const unusedProps = Object.keys(query).filter((name) => !['of', ...allowedProps].includes(name));
  for (const name of unusedProps)
    reportError(
      context,
      `"${name}" has no effect with "${allowedProps[0]}" and of="${query.of}".`,
      `Use only: ${allowedProps.join(', ')}.`,
    );
  return unusedProps.length === 0;
}

function measureTasks(directory: string, query: StatQuery, context: LoadContext) {
  const runs =
    validateProps(query, ['tasks', 'limit', 'turn'], context) && resolveTaskRuns(directory, context);
  if (!runs) return undefined;
  const solvedPlaybacks = runs
    .map((run) => createLimitedPlayback(run, { maxTurns: query.limit ?? MAX_LAB_TURN_COUNT }))
    .filter((playback) => isSolved(playback) && (!query.turn || playback.trace.turns.length === query.turn));
  return { runs: runs.length, solved: solvedPlaybacks.length };
}

function measureCacheScenario(name: string, query: StatQuery, context: LoadContext) {
  const isValid = validateProps(query, ['run', 'event', 'before', 'turn', 'keep', 'summary'], context);
  const simulated = isValid && simulateLabRun(name, context);
  if (!simulated) return undefined;
  const { event = 'none', before = 0, turn } = query;
  const turnCount = simulated.playback.trace.turns.length;
  if ((event !== 'none' && before < 2) || Math.max(before, turn ?? 0) > turnCount)
    return reportError(
      context,
      `"event" requires "before" from 2 to ${turnCount}, and "turn" must not exceed ${turnCount}.`,
      `Use a turn of run "${name}".`,
    );
  const requests = simulateCacheScenario(simulated.run, getAgentDefinition(simulated.run), {
    event,
    turnNumber: before,
    idleMinutes: 10,
    keepRecentTokens: compactionProps.keep.parse(query.keep),
    summaryTokens: compactionProps.summary.parse(query.summary),
  }).slice(turn && turn - 1, turn);
  return {
    cost: computeCost(requests, EXAMPLE_PRICES),
    uncachedCost: computeUncachedCost(requests, EXAMPLE_PRICES),
  };
}

/** `totals` replaces the sums over the turns if `query` selects the whole `playback`. */
function measurePlayback(playback: Playback, query: StatQuery, context: LoadContext, totals: MetricValues) {
  const { trace, tokenCounter } = playback;
  const runs = splitIntoRuns(trace);
  const patterns = detectTracePatterns(trace, runs);
  // Like a steering message, a compaction belongs to the first turn whose model call it affects.
  const listPatternTurns = (pattern: keyof typeof patterns) =>
    patterns[pattern].map((eventIndex) =>
      trace.turns.find(({ responded, calls }) =>
        [responded, ...calls.map(({ appended }) => appended)].some((ref) => ref && ref.index >= eventIndex),
      ),
    );
  function listCandidates({ at }: StatQuery): (TurnRecord | undefined)[] {
    if (at === undefined) return trace.turns;
    if (at === 'highestCost') return getMostExpensiveTurns(trace).items.map(({ turn }) => turn);
    if (at !== 'largestResult') return listPatternTurns(at);
    return trace.calls
      .toSorted((a, b) => (b.result?.text.length ?? 0) - (a.result?.text.length ?? 0))
      .map(({ turn }) => trace.turns[turn - 1]);
  }
  const { runNumber, turn, at } = query;
  const runTurns = new Set(runNumber ? runs[runNumber - 1]?.turns : trace.turns);
  const turns = listCandidates(query)
    .flatMap((record) => (record && runTurns.has(record) && (!turn || record.number === turn) ? record : []))
    .slice(0, at && 1);
  if (turns.length === 0)
    return reportError(context, 'No turn matches "runNumber", "turn" and "at".', 'Change or remove one.');
  const selectedTurns = new Set<TurnRecord | undefined>(turns);
  const hasCost = turns.some(({ response }) => response?.usage?.cost !== undefined);
  return {
    ...Object.fromEntries(
      TRACE_PATTERNS.map((pattern) => [
        pattern,
        listPatternTurns(pattern).filter((record) => selectedTurns.has(record)).length,
      ]),
    ),
    turns: turns.length,
    calls: sumBy(turns, ({ calls }) => calls.length),
    tokens: sumBy(turns, (record) => tokenCounter.getInputTokens(record)),
    ...(hasCost && { cost: sumBy(turns, ({ response }) => response?.usage?.cost ?? 0) }),
    ...(at && { turn: turns[0]?.number }),
    ...(!runNumber && !turn && !at && { runs: runs.length, ...totals }),
  };
}

function measureSource(query: StatQuery, context: LoadContext): MetricValues | undefined {
  const { run: name, log, tasks, limit, of } = query;
  if (tasks) return measureTasks(tasks, query, context);
  if (log) {
    if (!validateProps(query, ['log', 'runNumber', 'turn', 'at'], context)) return undefined;
    const { sampleLog } = context.resources;
    if (!sampleLog)
      return reportError(
        context,
        '"log" requires a readable sample-log.jsonl in the course directory.',
        'Add the log, and test it with "turn-by-turn analyze".',
      );
    const { playback, usage } = sampleLog;
    return measurePlayback(playback, query, context, { tokens: usage.inputTokens, cost: usage.cost });
  }
  if (!name) return reportError(context, 'Stat has no source.', 'Add "run", "log" or "tasks".');
  if (of === 'cost' || of === 'uncachedCost') return measureCacheScenario(name, query, context);
  if (!validateProps(query, ['run', limit ? 'limit' : 'mode', 'turn', 'at'], context)) return undefined;
  const agentRun = limit ? resolveAgentRun(name, context) : undefined;
  const playback = limit
    ? agentRun && createLimitedPlayback(agentRun, { maxTurns: limit })
    : simulateFiniteRun(name, context, query.mode)?.playback;
  return playback && measurePlayback(playback, query, context, computeMetrics(playback));
}

/** Returns the number that `query` selects, or `undefined` after reporting an error. */
export function computeStatValue(query: StatQuery, context: LoadContext): number | undefined {
  const values = measureSource(query, context);
  if (!values || values[query.of] !== undefined) return values?.[query.of];
  const metricNames = Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : name));
  return reportError(
    context,
    `of="${query.of}" is not available with these props.`,
    `Use one of: ${metricNames.join(', ')}.`,
  );
}
