import { slugify } from '#compiler/fs/names.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { createLogPlayback, sumUsage } from '#lib/logs/log-playback.ts';
import { getBranchEntries } from '#lib/logs/tree.ts';
import { convertTraceToRunFile } from '#lib/run-file/convert-trace.ts';
import { maskSecrets } from '#compiler/secrets/mask.ts';
import { formatNumber } from '#lib/i18n/translator.ts';
import { splitIntoRuns, type RunRecord } from '#machines/trace/runs.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { Usage } from '#machines/types/events.ts';
import { openLog } from '../open-log.ts';
import { openCourse } from '../paths.ts';
import { pluralize, stripControlCharacters } from '../output.ts';
import { createRun } from '../run-file.ts';

interface ImportOptions {
  list?: boolean;
  run?: number;
  branch?: number;
  name?: string;
  mask: boolean;
}

const createTitle = (text: string) =>
  stripControlCharacters(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(.{1,60})(?: .*)$|^(.{60}).+$/su, (whole, words, cut) =>
      whole.length > 60 ? (words ?? cut) : whole,
    );
const countCalls = ({ turns }: RunRecord) => turns.reduce((sum, { calls }) => sum + calls.length, 0);
const formatRunSize = (run: RunRecord) =>
  `${pluralize(run.turns.length, 'turn')}, ${pluralize(countCalls(run), 'call')}`;

function formatTotals(
  agentName: string,
  { calls }: Trace,
  { inputTokens, outputTokens, reasoningTokens }: Partial<Usage>,
) {
  const formatCount = (count?: number) => (count === undefined ? 'not recorded' : formatNumber(count));
  const failedCount = calls.filter(({ result }) => result?.isError).length;
  const reasoning = reasoningTokens
    ? ` (${formatCount(reasoningTokens)} reasoning, ${formatCount((outputTokens ?? 0) - reasoningTokens)} other)`
    : '';
  return `agent: ${agentName}; failed calls: ${failedCount}; input tokens: ${formatCount(inputTokens)}; output tokens: ${formatCount(outputTokens)}${reasoning}`;
}

/** The calls of other runs can show that a bare value in a prompt or an output is a credential. */
const getCallData = ({ turns }: RunRecord) =>
  turns.flatMap(({ calls }) => calls.map(({ call, result }) => [call.args, result?.text]));

export async function runImportCommand(
  path: string,
  directoryArgument: string | undefined,
  options: ImportOptions,
) {
  const [directory, log] = [openCourse(directoryArgument), await openLog(path)];
  const branch = log.branches[(options.branch ?? 1) - 1];
  if (!branch)
    throw new UserError(
      `There is no branch ${options.branch}: this log has ${log.branches.length}. See them with --list.`,
    );
  const entries = getBranchEntries(log, branch);
  const { trace } = await createLogPlayback(entries, '');
  const runs = splitIntoRuns(trace);
  const maskData = async <T>(data: T, excludedRun?: RunRecord) =>
    options.mask
      ? maskSecrets(data, runs.filter((run) => run !== excludedRun).map(getCallData))
      : { masked: data, counts: new Map<string, number>() };

  if (options.list) {
    const { masked } = await maskData({
      said: log.branches.map(({ lastUserText }) => lastUserText),
      prompts: runs.map(({ prompt }) => prompt),
    });
    log.branches.forEach(({ turnCount }, index) =>
      console.log(
        `branch ${index + 1}: ${pluralize(turnCount, 'turn')}, last message: ${createTitle(masked.said[index] ?? '')}`,
      ),
    );
    console.log(
      `\nBranch ${options.branch ?? 1} has ${pluralize(trace.turns.length, 'turn')} and ${pluralize(trace.calls.length, 'call')}:`,
    );
    console.log(formatTotals(log.agentName, trace, sumUsage(entries)));
    return runs.forEach((run, index) =>
      console.log(`run ${index + 1}: ${formatRunSize(run)}: ${createTitle(masked.prompts[index] ?? '')}`),
    );
  }

  const run = options.run
    ? runs[options.run - 1]
    : (runs.findLast(countCalls) ?? runs.findLast(({ turns }) => turns.length > 0));
  if (!run?.turns.length)
    throw new UserError(
      `That is not a run with a response in it. This branch has ${pluralize(runs.length, 'run')}: see them with --list.`,
    );
  const { file, leftOut } = convertTraceToRunFile(trace, run, '');
  const { masked, counts } = await maskData(file, run);
  // The title and the file's name come from the masked prompt, so that neither gives a secret away.
  const title = createTitle(run.prompt && masked.prompt) || 'A captured run';
  createRun(directory, slugify(options.name ?? title) || 'captured-run', { ...masked, title });
  console.log(
    `That is run ${runs.indexOf(run) + 1} of ${runs.length}: ${formatRunSize(run)}. Choose another with --list and --run.`,
  );
  const formatCounts = (pairs: [string, number][]) =>
    pairs.filter(([, n]) => n > 0).map(([kind, n]) => `${kind} (${n})`);
  console.log(`Left out: ${['the system prompt', ...formatCounts(Object.entries(leftOut))].join(', ')}.`);
  console.log(
    `Masked: ${formatCounts([...counts]).join(', ') || 'nothing'}. No rule finds every secret, so read the file before you publish it.`,
  );
}
