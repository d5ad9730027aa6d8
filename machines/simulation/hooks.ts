import type { Hooks } from './environment.ts';
import { isShellCall } from '../tools/registry.ts';
import type { TokenCounter } from '../trace/token-counter.ts';
import type { Compaction, HostStopReason } from '../types/events.ts';
import { getTurnSignature } from '../trace/stuck.ts';
import type { Trace } from '../trace/trace.ts';
import type { SimulationOptions, RunScript } from '../types/run-script.ts';

const REPEAT_WARNING =
  'You just made that exact call and have its result. Try something else, or answer with what you know.';

export const getGatePattern = (run: RunScript, options: SimulationOptions) =>
  options.gatePattern ?? run.gate?.match ?? 'rm -rf';

/** Returns the summary for the next compaction. The last of `summaries` is reused. */
export const getNextSummary = (summaries: string[], { compactions }: Trace) =>
  summaries[compactions.length] ?? summaries.at(-1) ?? '';

/** Implements the gate, the limits, the repeat check and compaction as Pi's two host hooks. */
export function createHooks(
  run: RunScript,
  options: SimulationOptions,
  trace: Trace,
  tokenCounter: TokenCounter,
): Hooks {
  let hasWarned = false;

  function findExceededLimit(turnNumber: number): HostStopReason | undefined {
    if (run.origin === 'captured' && turnNumber >= run.turns.length) return 'logEnd';
    if (turnNumber >= (options.maxTurns ?? Infinity)) return 'steps';
    if ((trace.events.at(-1)?.timeMs ?? 0) >= (options.maxSeconds ?? Infinity) * 1000) return 'time';
    if (options.maxTokens !== undefined && tokenCounter.getTotalInputTokens(turnNumber) >= options.maxTokens)
      return 'cost';
  }

  function planCompaction(): Compaction | undefined {
    if (!run.compaction) return undefined;
    const { contextWindowTokens, reserveTokens, keepRecentTokens, summaries } = run.compaction;
    const firstKeptIndex =
      tokenCounter.getContextTokens(tokenCounter.nextModelCall) > contextWindowTokens - reserveTokens
        ? tokenCounter.findCompactionBoundary(keepRecentTokens)
        : undefined;
    if (firstKeptIndex === undefined) return undefined;
    return { firstKeptIndex, summary: getNextSummary(summaries, trace) };
  }

  return {
    beforeToolCall(call) {
      if (options.gate === 'ask') return 'ask';
      const pattern = getGatePattern(run, options);
      if (
        options.gate !== 'rule' ||
        !isShellCall(call) ||
        !pattern ||
        !String(call.args.command).includes(pattern)
      )
        return;
      const reason = pattern === run.gate?.match && run.gate.reason;
      return { block: { reason: reason || `Blocked: commands that contain "${pattern}" are not allowed.` } };
    },

    afterTurn(turnNumber) {
      const [previous, latest] = [trace.turns.at(-2), trace.turns.at(-1)];
      // A closing answer ends the run normally, even in the last turn that a limit allows.
      if (!latest?.calls.length) return { compaction: planCompaction() };
      const isRepeat = options.checksRepeats && getTurnSignature(previous) === getTurnSignature(latest);
      const stopReason = isRepeat && hasWarned ? 'repeat' : findExceededLimit(turnNumber);
      if (stopReason) return { stopReason };
      if (isRepeat) hasWarned = true;
      return { compaction: planCompaction(), repeatWarning: isRepeat ? REPEAT_WARNING : undefined };
    },
  };
}
