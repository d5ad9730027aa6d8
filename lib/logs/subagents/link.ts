import type { Usage } from '#machines/types/events.ts';
import type { LogEntry } from '../entry.ts';
import { sumUsage } from '../log-playback.ts';
import { extractTask, type LogPreview } from '../preview.ts';
import type { Log } from '../read.ts';
import { getBranchEntries } from '../tree.ts';

export const MAX_SUBAGENT_DEPTH = 16;
const USAGE_FIELDS = ['inputTokens', 'cacheReadTokens', 'outputTokens', 'reasoningTokens', 'cost'] as const;

export interface SubagentSession {
  file: File;
  turnCount: number;
  skippedLineCount: number;
  ownUsage: Usage;
  /** The sum of `ownUsage` and of each descendant's. */
  totalUsage: Usage;
  subagents: Subagent[];
}

export interface Subagent {
  id?: string;
  prompt: string;
  /** The parent's call that started the subagent, its turn, and its index in that turn. They are absent if no call is known. */
  callId?: string;
  turn?: number;
  callIndex?: number;
  /** Absent if the log was not loaded, for which `omission` is the reason. */
  session?: SubagentSession;
  omission?: 'notOpened' | 'unreadable' | 'tooDeep';
  /** Where the agent keeps the log: a path, or a command that exports it. */
  location?: string;
}

/** Indexes the subagents' logs among `previews`. `readFile` reads the `file` of one of them. */
export function indexSubagentLogs(previews: LogPreview[], readFile: (file: File) => Promise<Log>) {
  // Of several copies of a log, the largest is kept.
  const previewById = new Map(
    previews
      .filter(({ links }) => links?.isSubagent && links.id)
      .toSorted((a, b) => a.file.size - b.file.size)
      .map((preview) => [preview.links?.id, preview]),
  );
  const previewsByParentId = Map.groupBy(previewById.values(), ({ links }) => links?.parentId);
  return { previewById, previewsByParentId, readFile };
}

export type SubagentIndex = ReturnType<typeof indexSubagentLogs>;

/** Returns `subagents` and their descendants, in preorder. */
export const flattenSubagents = (subagents: Subagent[]): Subagent[] =>
  subagents.flatMap((subagent) => [subagent, ...flattenSubagents(subagent.session?.subagents ?? [])]);

const addUsage = (usages: (Usage | undefined)[]): Usage => ({
  inputTokens: 0,
  outputTokens: 0,
  ...sumUsage(
    usages.map((usage) => ({ usage })),
    USAGE_FIELDS,
  ),
});

/** Returns what `subagents` add to the usage in `entries`, a branch of `log`, or `undefined` if none is loaded. */
export function sumSubagentUsage(log: Log, entries: LogEntry[], subagents: Subagent[]): Usage | undefined {
  const usages = subagents.flatMap(({ session }) => session?.totalUsage ?? []);
  if (usages.length === 0) return undefined;
  // Without the parent's cost, that of its subagents would be reported as the total.
  const isCostAdded = !log.subagentFormat?.isCostInclusive && entries.some(({ usage }) => usage?.cost);
  const { cost, ...tokens } = addUsage(usages);
  return isCostAdded ? { ...tokens, cost } : tokens;
}

const listResponses = (entries: Iterable<LogEntry>) =>
  [...entries].flatMap((entry) => (entry.kind === 'assistant' ? entry.response : []));

/** Lists the subagents that the calls in `entries` started, and adds their ids to `visitedIds`. */
function listStartedSubagents(log: Log, entries: LogEntry[], index: SubagentIndex, visitedIds: Set<unknown>) {
  const { links, subagentFormat: format } = log;
  const failedCallIds = new Set(
    entries.flatMap((entry) => (entry.kind === 'result' && entry.isError ? entry.callId : [])),
  );
  const linkedIds = new Set<unknown>(links.subagentIdByCallId.values());
  const unlinkedPreviewsByPrompt = Map.groupBy(
    index.previewsByParentId.get(links.id ?? '')?.filter((child) => !linkedIds.has(child.links?.id)) ?? [],
    ({ prompt }) => prompt,
  );
  return listResponses(entries).flatMap(({ calls }, turnIndex) =>
    calls.flatMap(({ id: callId, tool, args }, callIndex): Subagent[] => {
      let id = links.subagentIdByCallId.get(callId);
      if (!id && !format?.toolNames.includes(tool)) return [];
      const prompt = extractTask(args);
      // An interrupted call records no id.
      id ??= unlinkedPreviewsByPrompt.get(prompt)?.shift()?.links?.id;
      if (id ? visitedIds.has(id) : failedCallIds.has(callId)) return [];
      if (id) visitedIds.add(id);
      return [
        {
          id,
          prompt,
          callId,
          turn: turnIndex + 1,
          callIndex,
          location: id && format?.getLocation(id, links),
        },
      ];
    }),
  );
}

/**
 * Loads the subagents of `entries`, a branch of `log`, and their descendants. An id in `visitedIds` is skipped, so a
 * subagent that several calls or a cycle refer to is counted once.
 */
export async function linkSubagents(
  log: Log,
  entries: LogEntry[],
  index: SubagentIndex,
  visitedIds = new Set<unknown>(),
  depth = 1,
): Promise<Subagent[]> {
  const { id: sessionId, subagentIdByCallId } = log.links;
  if (!log.subagentFormat) return [];
  visitedIds.add(sessionId);

  async function loadSubagent(subagent: Subagent): Promise<Subagent> {
    const preview = index.previewById.get(subagent.id);
    if (!preview) return { ...subagent, omission: 'notOpened' };
    if (depth > MAX_SUBAGENT_DEPTH) return { ...subagent, omission: 'tooDeep' };
    const childLog = await index.readFile(preview.file).catch(() => undefined);
    const branch = childLog?.branches[0];
    if (!childLog || !branch) return { ...subagent, omission: 'unreadable', location: preview.file.name };
    const childEntries = getBranchEntries(childLog, branch);
    const children = await linkSubagents(childLog, childEntries, index, visitedIds, depth + 1);
    const ownUsage = addUsage(childEntries.map(({ usage }) => usage));
    const session = {
      file: preview.file,
      turnCount: branch.turnCount,
      skippedLineCount: childLog.skippedLines.length,
      ownUsage,
      totalUsage: addUsage([ownUsage, sumSubagentUsage(childLog, childEntries, children)]),
      subagents: children,
    };
    return { ...subagent, prompt: subagent.prompt || (preview.prompt ?? ''), session };
  }

  const subagents: Subagent[] = [];
  for (const subagent of listStartedSubagents(log, entries, index, visitedIds))
    subagents.push(await loadSubagent(subagent));

  // A log can name this session as its parent although no call names it, as for a review that the agent starts itself.
  const children = index.previewsByParentId.get(sessionId ?? '') ?? [];
  if (children.length === 0) return subagents;
  const calledIds = new Set(
    listResponses(log.parents.keys()).flatMap(({ calls }) =>
      calls.map(({ id }) => subagentIdByCallId.get(id)),
    ),
  );
  const callerlessIds = children.map(({ links }) => links?.id).filter((id) => !calledIds.has(id));
  // In Claude Code, these include nested subagents, which must be loaded after the subagent that started them.
  const getStartMs = (id?: string) => index.previewById.get(id)?.timeMs ?? 0;
  for (const id of callerlessIds.sort((a, b) => getStartMs(a) - getStartMs(b))) {
    if (visitedIds.has(id)) continue;
    visitedIds.add(id);
    subagents.push(await loadSubagent({ id, prompt: '' }));
  }
  // A call without an id may have started one of those, so it cannot be reported as omitted.
  return subagents.some(({ callId }) => !callId) ? subagents.filter(({ id }) => id) : subagents;
}
