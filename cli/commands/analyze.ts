import { statSync } from 'node:fs';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { formatNumber } from '#lib/i18n/translator.ts';
import { createSentence, formatSentences, MAX_EVIDENCE_COUNT } from '#lib/logs/diagnosis/finding.ts';
import { listInputShares, type InputSource } from '#lib/logs/diagnosis/token-attribution.ts';
import { MAX_SUBAGENT_DEPTH } from '#lib/logs/subagents/link.ts';
import type { Usage } from '#machines/types/events.ts';
import {
  createLogReport,
  formatTokenSplit,
  t,
  type LogReport,
  type ReportedSubagent,
} from '../log-report.ts';
import { pluralize, stripControlCharacters } from '../output.ts';
import { createDirectoryReport, formatDirectoryReport } from './analyze-directory.ts';

interface AnalyzeOptions {
  json?: boolean;
  branch?: number;
}

function formatFinding(
  { summary, isEstimate, evidence, advice, lesson }: LogReport['findings'][number],
  index: number,
) {
  const omittedCount = evidence.length - MAX_EVIDENCE_COUNT;
  return [
    `[${index + 1}] ${summary}${isEstimate ? ` (${t('estimate')})` : ''}`,
    ...evidence.slice(0, MAX_EVIDENCE_COUNT).map(({ turn, text }) => `${t('turn', { n: turn })}: ${text}`),
    ...(omittedCount > 0 ? [`--json lists ${omittedCount} more.`] : []),
    advice,
    t('lesson', { title: lesson }),
  ].join('\n   ');
}

function formatAttribution(tokensBySource: Record<InputSource, number>) {
  const { totalTokens, shares } = listInputShares(tokensBySource);
  return [
    t('attribution', { tokens: formatNumber(totalTokens) }),
    ...shares.map(
      ({ source, tokens, percent }) =>
        `${formatNumber(tokens).padStart(14)} ${percent.toFixed(1).padStart(5)}%  ${t(source)}`,
    ),
    t('attributionMethod'),
  ].join('\n');
}

const formatUsage = (
  key: 'ownTokens' | 'totalTokens',
  { inputTokens = 0, outputTokens = 0 }: Partial<Usage> = {},
) => formatSentences([createSentence(key, { inputTokens, outputTokens })], t);

function formatSubagent({
  id,
  turn,
  path,
  ownUsage,
  usage,
  omission,
  location,
  subagents,
}: ReportedSubagent): string[] {
  const lines = omission
    ? [t(omission, { depth: MAX_SUBAGENT_DEPTH }), location && `${t('subagentLocation')} ${location}`]
    : [formatUsage('ownTokens', ownUsage), subagents.length > 0 && formatUsage('totalTokens', usage)];
  return [
    `${turn ? t('turn', { n: turn }) : t('noCall')}: ${path ?? id ?? 'a subagent'}`,
    ...[...lines.filter(Boolean), ...subagents.flatMap(formatSubagent)].map((line) => `   ${line}`),
  ];
}

function formatLogReport(report: LogReport) {
  const { agent, branch, branchCount, turnCount, toolCallCount, notes, findings, tokensBySource } = report;
  const scope = branchCount > 1 ? `, on branch ${branch} of ${branchCount}` : '';
  const costLines = [
    `In all: ${formatTokenSplit(report.tokens, report.usage.cost)}. The most expensive turns:`,
    ...report.expensiveTurns.map(
      ({ turn, tokens, cost }) => `${t('turn', { n: turn })}: ${formatTokenSplit(tokens, cost)}`,
    ),
  ];
  const subagentLines = [
    `The session has ${formatUsage('ownTokens', report.ownUsage)}. Its subagents:`,
    ...report.subagents.flatMap(formatSubagent),
  ];
  return [
    `${agent}: ${pluralize(turnCount, 'turn')} and ${pluralize(toolCallCount, 'tool call')}${scope}.`,
    ...(notes.length > 0 ? [notes.join('\n')] : []),
    ...(report.subagents.length > 0 ? [subagentLines.join('\n   ')] : []),
    ...findings.map(formatFinding),
    ...(findings.length + notes.length === 0 ? [t('noFindings')] : []),
    ...(report.expensiveTurns.length > 0 ? [costLines.join('\n   ')] : []),
    ...(tokensBySource ? [formatAttribution(tokensBySource)] : []),
  ];
}

export async function runAnalyzeCommand(path: string, { json, branch }: AnalyzeOptions) {
  const printReport = <Report>(report: Report, formatSections: (report: Report) => string[]) =>
    console.log(
      json ? JSON.stringify(report, null, 2) : stripControlCharacters(formatSections(report).join('\n\n')),
    );
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return printReport(await createLogReport(path, branch ?? 1), formatLogReport);
  if (branch) throw new UserError(`--branch applies to one log, and "${path}" is a directory. Name a file.`);
  printReport(await createDirectoryReport(path), (report) => formatDirectoryReport(report, formatLogReport));
}
