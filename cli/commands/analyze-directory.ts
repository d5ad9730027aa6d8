import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { formatNumber } from '#lib/i18n/translator.ts';
import { rankByCost } from '#lib/logs/diagnosis/token-cost.ts';
import { SUBAGENT_METADATA_PATTERN } from '#lib/logs/preview.ts';
import { indexLogFiles } from '../find-subagent-logs.ts';
import {
  createLogReport,
  formatTokenSplit,
  t,
  type LogReport,
  type ReportedSubagent,
} from '../log-report.ts';
import { createProgressReporter, pluralize } from '../output.ts';

const LOG_NAME_PATTERN = /\.jsonl?(\.(gz|zst))?$/i;
const MAX_LISTED_COUNT = 10;

const countLoadedSubagents = (subagents: ReportedSubagent[]): number =>
  subagents.reduce(
    (sum, { path, subagents: children }) => sum + (path ? 1 : 0) + countLoadedSubagents(children),
    0,
  );

/** Diagnoses the active branch of each session at or below `directory`, with its subagents. */
export async function createDirectoryReport(directory: string) {
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter(
      (entry) =>
        !entry.isDirectory() &&
        LOG_NAME_PATTERN.test(entry.name) &&
        !SUBAGENT_METADATA_PATTERN.test(entry.name),
    )
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort();
  const reportProgress = createProgressReporter('Reading logs');
  const sessionReports: (LogReport & { path: string })[] = [];
  const skippedFiles: { path: string; reason: string }[] = [];
  const subagentIndex = await indexLogFiles(paths);
  const subagentPreviews = [...subagentIndex.previewById.values()].sort((a, b) => a.timeMs - b.timeMs);
  const subagentIdByPath = new Map(subagentPreviews.map(({ file, links }) => [file.name, links?.id]));
  const visitedIds = new Set<unknown>();
  // Parents come first, so a subagent is ranked as a session only if no parent has counted it.
  const orderedPaths = [...paths.filter((path) => !subagentIdByPath.has(path)), ...subagentIdByPath.keys()];
  for (const [index, fullPath] of orderedPaths.entries()) {
    reportProgress(index, paths.length);
    if (subagentIdByPath.has(fullPath) && visitedIds.has(subagentIdByPath.get(fullPath))) continue;
    const path = relative(directory, fullPath);
    try {
      sessionReports.push({ path, ...(await createLogReport(fullPath, 1, subagentIndex, visitedIds)) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      skippedFiles.push({ path, reason: error.message });
    }
  }
  if (sessionReports.length === 0)
    throw new UserError(
      `There is no readable log in "${directory}". ${skippedFiles[0]?.reason ?? 'Its name must end in .jsonl or .json.'}`,
    );
  const { isEstimate, items } = rankByCost(
    sessionReports.map((report) => ({ report, ...report.tokens, cost: report.usage.cost })),
  );
  const sessions = items.map(({ report }) => report);
  const occurrences = sessions.flatMap(({ path, findings }) =>
    findings.map((finding) => ({ path, finding })),
  );
  const causes = [...Map.groupBy(occurrences, ({ finding }) => finding.kind)]
    .map(([kind, group]) => ({ kind, paths: group.map(({ path }) => path), advice: t(`${kind}Advice`) }))
    .sort((a, b) => b.paths.length - a.paths.length);
  return {
    isRankingEstimated: isEstimate,
    sessions,
    causes,
    skippedFiles,
  };
}

const listFirstLines = (lines: string[]) => [
  ...lines.slice(0, MAX_LISTED_COUNT),
  ...(lines.length > MAX_LISTED_COUNT ? [`--json lists ${lines.length - MAX_LISTED_COUNT} more.`] : []),
];

type DirectoryReport = Awaited<ReturnType<typeof createDirectoryReport>>;

const TITLE_BY_KIND: Record<DirectoryReport['causes'][number]['kind'], string> = {
  largeMessages: 'Large messages',
  largeSystemPrompt: 'Large system prompt',
  cacheMisses: 'Cache misses',
  repeatedCalls: 'Repeated tool calls',
  unchangedReads: 'Reads of unchanged text',
  uncheckedEdits: 'Edits without a check',
  longRun: 'Long runs',
};

const listPaths = (files: { path: string }[]) =>
  listFirstLines(files.map(({ path }) => path)).map((line) => `   ${line}`);

/** Returns one section for each distinct error message, with the paths that it applies to. */
function formatSkippedFiles(skippedFiles: DirectoryReport['skippedFiles']) {
  const filesByMessage = Map.groupBy(skippedFiles, ({ path, reason }) =>
    reason.replace(new RegExp(`^.*?${RegExp.escape(path)}(:\\d+)?: `), ''),
  );
  return [...filesByMessage].map(([message, files]) =>
    [`Skipped ${pluralize(files.length, 'file')}: ${message}`, ...listPaths(files)].join('\n'),
  );
}

/** `formatSession` returns the full report, which replaces the ranking if `report` has one session. */
export function formatDirectoryReport(
  report: DirectoryReport,
  formatSession: (session: LogReport) => string[],
) {
  const { isRankingEstimated, sessions, causes, skippedFiles } = report;
  const skippedSections = listFirstLines(formatSkippedFiles(skippedFiles));
  if (sessions.length === 1)
    return [...sessions.flatMap((session) => [session.path, ...formatSession(session)]), ...skippedSections];
  const sessionCount = pluralize(sessions.length, 'session');
  const sessionLines = sessions.map(({ path, agent, turnCount, tokens, usage, subagents }, index) => {
    const subagentCount = countLoadedSubagents(subagents);
    const subagentText = subagentCount > 0 ? ` and ${pluralize(subagentCount, 'subagent')}` : '';
    return `[${index + 1}] ${path}\n   ${agent}, ${pluralize(turnCount, 'turn')}${subagentText}: ${
      usage.inputTokens === undefined ? 'no recorded usage' : formatTokenSplit(tokens, usage.cost)
    }`;
  });
  const notedSessions = sessions.filter(({ notes }) => notes.length > 0);
  return [
    [
      `${sessionCount}, by ${isRankingEstimated ? 'cost at typical token prices' : 'recorded cost'}`,
      ...listFirstLines(sessionLines),
    ],
    ...causes.map(({ kind, paths, advice }) => [
      `${TITLE_BY_KIND[kind]}: in ${formatNumber(paths.length)} of ${sessionCount}, of which the most expensive is ${paths[0]}`,
      `   ${advice}`,
    ]),
    notedSessions.length > 0 && [
      `Findings or tokens may be missing from ${pluralize(notedSessions.length, 'session')}. Run analyze on a file for the reasons.`,
      ...listPaths(notedSessions),
    ],
    ...skippedSections.map((section) => [section]),
  ].flatMap((lines) => (lines ? lines.join('\n') : []));
}
