import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { maskSecrets } from '#compiler/secrets/mask.ts';
import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import {
  createSentence,
  formatSentences,
  LESSON_SLUG_BY_KIND,
  type LogFinding,
} from '#lib/logs/diagnosis/finding.ts';
import { getMostExpensiveTurns, type TokenSplit } from '#lib/logs/diagnosis/token-cost.ts';
import { linkSubagents, type Subagent, type SubagentIndex } from '#lib/logs/subagents/link.ts';
import { describeOmissions, listBranchEntries, loadSession } from '#lib/logs/subagents/load-session.ts';
import type { Usage } from '#machines/types/events.ts';
import { findSubagentLogs } from './find-subagent-logs.ts';
import { openLog } from './open-log.ts';

export const t = createTranslator(diagnosisStrings, { language: 'en', strings: {} });

export const formatTokenSplit = (tokens: TokenSplit, cost?: number) =>
  `${cost ? `$${cost.toFixed(4)}, ` : ''}${formatSentences([createSentence('tokenSplit', tokens)], t)}`;

const toReportedFinding = ({ kind, summary, isEstimate, evidence }: LogFinding) => ({
  kind,
  summary: formatSentences([summary], t),
  isEstimate,
  evidence: evidence.map(({ turn, sentences }) => ({ turn, text: formatSentences(sentences, t) })),
  advice: t(`${kind}Advice`),
  lesson: LESSON_SLUG_BY_KIND[kind],
});

export interface ReportedSubagent extends Omit<Subagent, 'session' | 'prompt'> {
  path?: string;
  turnCount?: number;
  ownUsage?: Usage;
  usage?: Usage;
  subagents: ReportedSubagent[];
}

const toReportedSubagent = ({
  id,
  callId,
  turn,
  omission,
  location,
  session,
}: Subagent): ReportedSubagent => ({
  id,
  callId,
  turn,
  ...(session
    ? {
        path: session.file.name,
        turnCount: session.turnCount,
        ownUsage: session.ownUsage,
        usage: session.totalUsage,
      }
    : { omission, location }),
  subagents: session?.subagents.map(toReportedSubagent) ?? [],
});

/**
 * Returns what `analyze --json` prints for the log at `path`. `branch` is 1-based. Without `index`, subagents are
 * searched for where the agent keeps them. `visitedIds` has the sessions that earlier reports have counted.
 */
export async function createLogReport(
  path: string,
  branch: number,
  index?: SubagentIndex,
  visitedIds?: Set<unknown>,
) {
  const log = await openLog(path);
  const branchCount = log.branches.length;
  if (branch > branchCount) throw new UserError(`There is no branch ${branch}: this log has ${branchCount}.`);
  index ??= await findSubagentLogs(path, log);
  const subagents = await linkSubagents(log, listBranchEntries(log, branch - 1), index, visitedIds);
  const { playback, usage, ownUsage, inheritedUsage, tokens, diagnosis } = await loadSession(
    log,
    branch - 1,
    path,
    subagents,
  );
  // Evidence quotes commands, which may contain credentials.
  const findings = (await maskSecrets(diagnosis.findings)).masked.map(toReportedFinding);
  return {
    agent: log.agentName,
    branch,
    branchCount,
    turnCount: playback.trace.turns.length,
    toolCallCount: playback.trace.calls.length,
    usage,
    ownUsage,
    inheritedUsage,
    tokens,
    subagents: subagents.map(toReportedSubagent),
    notes: [...describeOmissions(subagents), ...diagnosis.notes].map((sentence) =>
      formatSentences([sentence], t),
    ),
    unrecognized: diagnosis.unrecognized,
    findings,
    expensiveTurns: getMostExpensiveTurns(playback.trace).items.map(({ turn, cost, ...turnTokens }) => ({
      turn: turn.number,
      cost,
      tokens: turnTokens,
    })),
    tokensBySource: diagnosis.tokensBySource,
  };
}

export type LogReport = Awaited<ReturnType<typeof createLogReport>>;
