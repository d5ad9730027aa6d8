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
import { loadBranch } from '#lib/logs/load-branch.ts';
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

/** Returns what `analyze --json` prints for the log at `path`. `branch` is 1-based. */
export async function createLogReport(path: string, branch: number) {
  const log = await openLog(path);
  const branchCount = log.branches.length;
  if (branch > branchCount) throw new UserError(`There is no branch ${branch}: this log has ${branchCount}.`);
  const { playback, usage, tokens, diagnosis } = await loadBranch(log, branch - 1, path, () => {});
  // Evidence quotes commands, which may contain credentials.
  const findings = (await maskSecrets(diagnosis.findings)).masked.map(toReportedFinding);
  return {
    agent: log.agentName,
    branch,
    branchCount,
    turnCount: playback.trace.turns.length,
    toolCallCount: playback.trace.calls.length,
    usage,
    tokens,
    notes: diagnosis.notes.map((sentence) => formatSentences([sentence], t)),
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
