import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { maskSecrets } from '#compiler/secrets/mask.ts';
import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import { createTranslator, formatNumber } from '#lib/i18n/translator.ts';
import {
  formatSentences,
  LESSON_SLUG_BY_KIND,
  MAX_EVIDENCE_COUNT,
  type LogFinding,
} from '#lib/logs/diagnosis/finding.ts';
import { listInputShares, type InputSource } from '#lib/logs/diagnosis/token-attribution.ts';
import { loadBranch } from '#lib/logs/load-branch.ts';
import { openLog } from '../open-log.ts';
import { pluralize, stripControlCharacters } from '../output.ts';

interface AnalyzeOptions {
  json?: boolean;
  branch?: number;
}

const t = createTranslator(diagnosisStrings, { language: 'en', strings: {} });

const toReportedFinding = ({ kind, summary, isEstimate, evidence }: LogFinding) => ({
  kind,
  summary: formatSentences([summary], t),
  isEstimate,
  evidence: evidence.map(({ turn, sentences }) => ({ turn, text: formatSentences(sentences, t) })),
  advice: t(`${kind}Advice`),
  lesson: LESSON_SLUG_BY_KIND[kind],
});

function formatFinding(
  { summary, isEstimate, evidence, advice, lesson }: ReturnType<typeof toReportedFinding>,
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

export async function runAnalyzeCommand(path: string, { json, branch = 1 }: AnalyzeOptions) {
  const log = await openLog(path);
  const branchCount = log.branches.length;
  if (branch > branchCount) throw new UserError(`There is no branch ${branch}: this log has ${branchCount}.`);
  const { playback, usage, diagnosis } = await loadBranch(log, branch - 1, path, () => {});
  const { tokensBySource } = diagnosis;
  // Evidence quotes commands, which may contain credentials.
  const findings = (await maskSecrets(diagnosis.findings)).masked.map(toReportedFinding);
  const [turnCount, toolCallCount] = [playback.trace.turns.length, playback.trace.calls.length];
  if (json) {
    const report = {
      agent: log.agentName,
      branch,
      branchCount,
      turnCount,
      toolCallCount,
      usage,
      findings,
      tokensBySource,
    };
    return console.log(JSON.stringify(report, null, 2));
  }
  const scope = branchCount > 1 ? `, on branch ${branch} of ${branchCount}` : '';
  const sections = [
    `${log.agentName}: ${pluralize(turnCount, 'turn')} and ${pluralize(toolCallCount, 'tool call')}${scope}.`,
    ...(findings.length > 0 ? findings.map(formatFinding) : [t('noFindings')]),
    ...(tokensBySource ? [formatAttribution(tokensBySource)] : []),
  ];
  console.log(stripControlCharacters(sections.join('\n\n')));
}
