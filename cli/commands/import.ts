import { slugify } from '#compiler/fs/names.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { createLogPlayback, sumUsage } from '#lib/logs/log-playback.ts';
import { getBranchEntries } from '#lib/logs/tree.ts';
import { convertTraceToRunFile, OMITTED_TURNS_PATTERN, type TurnRange } from '#lib/run-file/convert-trace.ts';
import { CallTrimmer } from '#lib/run-file/trim.ts';
import { maskSecrets } from '#compiler/secrets/mask.ts';
import { formatNumber } from '#lib/i18n/translator.ts';
import { getPrimaryArgument, getToolLabel } from '#machines/trace/calls.ts';
import { isFailedCheck } from '#machines/trace/checks.ts';
import { splitIntoRuns, type RunRecord } from '#machines/trace/runs.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { Usage } from '#machines/types/events.ts';
import { openLog } from '../open-log.ts';
import { openCourse } from '../paths.ts';
import { pluralize, stripControlCharacters } from '../output.ts';
import { createRun } from '../run-file.ts';

interface ImportOptions {
  list?: boolean;
  listTurns?: boolean;
  run?: number;
  turns?: TurnRange;
  maxLines: number;
  trim: boolean;
  branch?: number;
  name?: string;
  mask: boolean;
}

const createTitle = (text: string) =>
  stripControlCharacters(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(.{1,60})(?: .*)$|^(.{60}).+$/su, (whole, words, cut) =>
      [...whole].length > 60 ? `${(words ?? cut).replace(/[,;:.…]+$/, '')}…` : whole,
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

const formatRange = (first = 0, last = first) =>
  first === last ? `turn ${first}` : `turns ${first}-${last}`;
const formatRunRange = ({ turns }: RunRecord) => formatRange(turns[0]?.number, turns.at(-1)?.number);

/** Returns the run that `--run` or `--turns` selects. The default is the last run that makes a call. */
function selectRun(runs: RunRecord[], { run: runNumber, turns: range }: ImportOptions) {
  const hasTurn = ({ turns }: RunRecord, turnNumber: number) =>
    turns.some(({ number }) => number === turnNumber);
  const lastRun = runs.findLast(({ turns }) => turns.length > 0);
  const run = runNumber
    ? runs[runNumber - 1]
    : range
      ? (runs.find((candidate) => hasTurn(candidate, range.first)) ?? lastRun)
      : (runs.findLast(countCalls) ?? lastRun);
  if (!run?.turns.length)
    throw new UserError(
      `That is not a run with a response in it. This branch has ${pluralize(runs.length, 'run')}: see them with --list.`,
    );
  if (range && !(hasTurn(run, range.first) && hasTurn(run, range.last)))
    throw new UserError(
      `--turns must be within one run, and run ${runs.indexOf(run) + 1} has ${formatRunRange(run)}. See them with --run ${runs.indexOf(run) + 1} --list-turns.`,
    );
  return run;
}

/** Returns the whole texts of `run` by turn. They are shortened only after masking. */
function getTurnTexts(trace: Trace, run: RunRecord) {
  const deliveriesByTurn = Map.groupBy(trace.deliveries.values(), ({ delivered }) => delivered?.turn);
  return run.turns.map(({ number, response, calls }) => ({
    number,
    messages: (deliveriesByTurn.get(number) ?? []).map(({ message }) => message.text),
    text: response?.text ?? '',
    calls: calls.map((record) => ({
      call: { id: '', tool: getToolLabel(record.call), args: record.call.args },
      output: record.result?.text,
      hasFailed: record.result?.isError || isFailedCheck(record),
    })),
  }));
}

function formatTurn({ number, messages, text, calls }: ReturnType<typeof getTurnTexts>[number]) {
  const parts = [
    ...messages.map((message) => `user: ${createTitle(message)}`),
    ...calls.map(
      ({ call, hasFailed }) =>
        `${createTitle(call.tool)} ${createTitle(getPrimaryArgument(call))}${hasFailed ? ' (failed)' : ''}`,
    ),
    ...(calls.length > 0 ? [] : [`model: ${createTitle(text) || '(no text)'}`]),
  ];
  return `turn ${number}: ${parts.join(' | ')}`;
}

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

  const run = selectRun(runs, options);
  const runSummary = `run ${runs.indexOf(run) + 1} of ${runs.length}: ${formatRunSize(run)}`;
  const { first = 0, last = Infinity } = options.turns ?? {};
  const isInRange = ({ number }: { number: number }) => number >= first && number <= last;
  const turnTexts = getTurnTexts(trace, run);
  if (options.listTurns) {
    const { masked } = await maskData(turnTexts, run);
    console.log(masked.filter(isInRange).map(formatTurn).join('\n'));
    return console.log(`That is ${runSummary}. Import a range with --turns FIRST-LAST.`);
  }

  const { file, leftOut } = convertTraceToRunFile(trace, run, '', options.turns);
  // An omitted turn can identify a password or a user name that the excerpt contains.
  const omittedTurns = turnTexts.filter((turn) => !isInRange(turn));
  const { masked, counts } = await maskData({ file, omittedTurns }, run);
  // The title and the file's name come from the masked prompt, so that neither gives a secret away.
  const title =
    createTitle(run.prompt && masked.file.prompt.split(OMITTED_TURNS_PATTERN)[0]!) || 'A captured run';
  const { origin, excerpt, prompt, turns } = masked.file;
  const trimmer = new CallTrimmer(options.maxLines);
  if (options.trim) for (const turn of turns) turn.calls &&= turn.calls.map((call) => trimmer.trimCall(call));
  const { texts, lines, longLines } = trimmer.counts;
  const name = slugify(options.name ?? title) || 'captured-run';
  createRun(directory, name, { title, origin, excerpt, trimmedTexts: texts || undefined, prompt, turns });
  console.log(`That is ${runSummary}. Choose another with --list and --run.`);
  if (excerpt) {
    console.log(
      `Kept ${formatRange(first, last)} of the run's ${formatRunRange(run)}. Cut: ${pluralize(excerpt.turnsBefore, 'turn')} before and ${excerpt.turnsAfter} after.`,
    );
  }
  if (texts > 0)
    console.log(
      `Trimmed ${pluralize(texts, 'long text')}: cut ${pluralize(lines, 'line')}${longLines > 0 ? ` and the middle of ${pluralize(longLines, 'long line')}` : ''}. Keep more with --max-lines or --no-trim.`,
    );
  const formatCounts = (pairs: [string, number][]) =>
    pairs.filter(([, n]) => n > 0).map(([kind, n]) => `${kind} (${n})`);
  console.log(`Left out: ${['the system prompt', ...formatCounts(Object.entries(leftOut))].join(', ')}.`);
  console.log(
    `Masked: ${formatCounts([...counts]).join(', ') || 'nothing'}${counts.size > 0 && (excerpt || texts > 0) ? ', counted before cutting' : ''}. No rule finds every secret, so read the file before you publish it.`,
  );
}
