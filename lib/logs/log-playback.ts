import { createEventPlayback } from '#machines/playback/event-playback.ts';
import type { Playback } from '#machines/playback/playback.ts';
import type { AgentDefinition } from '#machines/simulation/environment.ts';
import type { Usage } from '#machines/types/events.ts';
import type { LogEntry } from './entry.ts';
import { generateTraceEvents } from './events.ts';
import { createYieldScheduler, yieldToEventLoop } from './yield.ts';

const STEPS_PER_SLICE = 100;
const SUMMED_FIELDS = ['inputTokens', 'outputTokens', 'reasoningTokens', 'cost'] as const;

/** Returns the system prompt and tool schemas of the first `system` entry. */
function extractSystemPrompt(entries: LogEntry[]): ReturnType<AgentDefinition['getSystemPrompt']> {
  const parts = entries.find((entry) => entry.kind === 'system')?.parts ?? [];
  const text = parts.flatMap(([, part]) => part || []).join('\n\n');
  return { characterCount: text.length, text: text || undefined };
}

/** Replays a branch's `entries` as a complete playback, yielding to the event loop periodically. */
export async function createLogPlayback(
  entries: LogEntry[],
  title: string,
  onProgress?: (turnCount: number) => void,
): Promise<Playback> {
  // Otherwise the first slice would extend the task that built the entry tree.
  await yieldToEventLoop();
  const systemPrompt = extractSystemPrompt(entries);
  const playback = createEventPlayback({
    title,
    agent: { getTools: () => new Map(), getSystemPrompt: () => systemPrompt },
    getEvents: () => generateTraceEvents(entries),
  });
  const yieldIfDue = createYieldScheduler();
  while (!playback.isComplete) {
    playback.simulateThrough(playback.steps.length + STEPS_PER_SLICE);
    const yieldPromise = yieldIfDue();
    if (!yieldPromise) continue;
    onProgress?.(playback.trace.turns.length);
    await yieldPromise;
  }
  return playback;
}

/**
 * Sums `fields` of the recorded usage, including that of subagents and of model calls outside any turn, such as for a
 * summary. A field that no entry records is absent.
 */
export function sumUsage(
  entries: Iterable<Pick<LogEntry, 'usage' | 'subagentUsage'>>,
  fields: readonly (keyof Usage)[] = SUMMED_FIELDS,
): Partial<Usage> {
  const total: Partial<Usage> = {};
  function addUsage(usage: Usage) {
    for (const field of fields) {
      const value = usage[field];
      if (value !== undefined) total[field] = (total[field] ?? 0) + value;
    }
  }
  for (const { usage, subagentUsage } of entries) {
    if (usage) addUsage(usage);
    if (subagentUsage) addUsage(subagentUsage);
  }
  return total;
}
