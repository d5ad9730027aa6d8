import { getToolCategory } from '#machines/tools/registry.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { ToolCall } from '#machines/types/events.ts';
import type { LogEntry, LogNotice } from '../entry.ts';
import { createSentence, type Sentence } from './finding.ts';
import { computePrefixSums } from './token-attribution.ts';

/** Built-in tools that search, fetch, plan or ask, and so run no check. Names are in lowercase, without underscores. */
const PASSIVE_TOOL_NAMES = new Set(
  `grep glob find ls list listdir listdirectory grepfiles grepsearch searchfilecontent readmanyfiles viewimage
  search websearch googlewebsearch codesearch webfetch toolsearch calculator savememory
  todowrite todoread writetodos updateplan updatetopic taskcreate taskupdate tasklist taskget enterplanmode exitplanmode
  askuser askuserquestion question requestuserinput requestuserinputasync sendmessagetouserasync completetask`.split(
    /\s+/,
  ),
);

/** Tools that start, address or await a subagent. A subagent may run a check, so their effects are unknown too. */
const SUBAGENT_TOOL_NAMES = new Set(
  `Agent Task task subagent invoke_agent
  spawn_agent wait_agent resume_agent close_agent send_input followup_task`.split(/\s+/),
);

/** A Codex script has effects only through its `tools` object. */
const isInertScript = ({ tool, args }: ToolCall) =>
  tool === 'exec' && typeof args.input === 'string' && !/\btools\b/.test(args.input);

const isUnrecognizedCall = (call: ToolCall) =>
  getToolCategory(call) === 'other' &&
  !call.isPoll &&
  !isInertScript(call) &&
  !PASSIVE_TOOL_NAMES.has(call.tool.toLowerCase().replaceAll('_', ''));

function countNames(names: string[]): Record<string, number> {
  const groups = [...Map.groupBy(names, (name) => name)];
  return Object.fromEntries(groups.map(([name, { length }]) => [name, length]));
}

/** Returns a predicate for whether any of `flags[first]` to `flags[last]` is set, which takes constant time. */
function createRangePredicate(flags: boolean[]) {
  const sums = computePrefixSums(flags.map(Number));
  return (first: number, last: number) => (sums[Math.min(last + 1, flags.length)] ?? 0) > (sums[first] ?? 0);
}

/**
 * Locates the parts of a branch that were not understood. Each predicate takes an inclusive range of turn numbers. A
 * record belongs to the turn that precedes it, or to turn 0.
 */
export function assessCoverage({ turns, calls }: Trace, entries: LogEntry[], skippedLines: number[]) {
  const recordFlags = [false, ...turns.map(() => false)];
  let [turnNumber, skippedIndex] = [0, 0];
  for (const { kind, line, unrecognizedType } of entries) {
    for (; (skippedLines[skippedIndex] ?? Infinity) < line; skippedIndex++) recordFlags[turnNumber] = true;
    if (kind === 'assistant') turnNumber++;
    if (unrecognizedType) recordFlags[turnNumber] = true;
  }
  if (skippedIndex < skippedLines.length) recordFlags[turnNumber] = true;
  const getInputTokens = (index: number) => turns[index]?.response?.usage?.inputTokens ?? 0;
  const noticeByKey = new Map<LogNotice, Sentence>();
  for (const entry of entries)
    if (entry.kind === 'silent' && entry.notice)
      noticeByKey.set(entry.notice, createSentence(entry.notice, { threadId: entry.threadId || '?' }));
  const toolNames = calls.filter(({ call }) => isUnrecognizedCall(call)).map(({ call }) => call.tool);
  return {
    notices: [...noticeByKey.values()],
    hasSubagentCall: toolNames.some((name) => SUBAGENT_TOOL_NAMES.has(name)),
    omittedSummaryCount: entries.filter(
      (entry) => entry.kind === 'compaction' && !entry.usage && !entry.isUsageElsewhere,
    ).length,
    unrecognized: {
      records: countNames(
        entries.map(({ unrecognizedType }) => unrecognizedType).filter((type) => type !== undefined),
      ),
      tools: countNames(toolNames.filter((name) => !SUBAGENT_TOOL_NAMES.has(name))),
    },
    hasUnrecognizedRecord: createRangePredicate(recordFlags),
    hasUnrecognizedCall: createRangePredicate([
      false,
      ...turns.map((turn) => turn.calls.some(({ call }) => isUnrecognizedCall(call))),
    ]),
    /** An unrecognised record is not a compaction if the recorded input grows after it. */
    mayHideCompaction: createRangePredicate(
      recordFlags.map((isSet, number) => isSet && getInputTokens(number) <= getInputTokens(number - 1)),
    ),
  };
}

export type Coverage = ReturnType<typeof assessCoverage>;

/** Returns the log's notices, and a sentence for each kind of item that was not recognised. */
export function describeCoverage({
  notices,
  omittedSummaryCount,
  unrecognized,
  hasSubagentCall,
}: Coverage): Sentence[] {
  const countsByKey = [
    ['unrecognizedRecords', unrecognized.records],
    ['unrecognizedTools', unrecognized.tools],
  ] as const;
  const counted = countsByKey.flatMap(([key, counts]) => {
    const n = Object.values(counts).reduce((sum, count) => sum + count, 0);
    return n > 0 ? createSentence(key, { n, names: Object.keys(counts).join(', ') }) : [];
  });
  return [
    ...notices,
    ...(omittedSummaryCount > 0 ? [createSentence('omittedSummaries', { n: omittedSummaryCount })] : []),
    ...counted,
    ...(counted.length > 0 ? [createSentence('withheld')] : []),
    ...(hasSubagentCall ? [createSentence('withheldForSubagents')] : []),
  ];
}
