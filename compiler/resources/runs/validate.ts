import { posix } from 'node:path';
import { BranchLimitError, enumerateBranches, MAX_SIMULATED_TURNS } from '#machines/playback/branches.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import { getToolCategory, isShellCall, PI_TOOLS } from '#machines/tools/registry.ts';
import type { Reply, RunScript, ScriptedTurn } from '#machines/types/run-script.ts';
import { parseEdits } from '#machines/tools/edit.ts';
import { normalizePath } from '#machines/tools/arguments.ts';
import type { ToolCall } from '#machines/types/events.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import type { CallRecord } from '#machines/trace/trace.ts';
import { DiagnosticCollector, formatSuggestion } from '../../diagnostics/diagnostics.ts';
import type { YamlPath } from '../../yaml/yaml-file.ts';
import { GoalValidator } from './goal-validator.ts';
import type { LoadedRun } from './run-loader.ts';
import type { FileVersions } from './highlight-index.ts';
import type { CallSource } from './script.ts';

type Report = (path: YamlPath, message: string, hint: string) => void;

const escapesWorkspace = (path: unknown) =>
  /^(\/|\.\.(\/|$)|~|[a-z]:)/i.test(posix.normalize(String(path).replaceAll('\\', '/')));

/** Validates the arguments of each call without simulating. `verify` requires this before it runs a command. */
export function validatePaths({ run, sources, yaml }: LoadedRun, diagnostics: DiagnosticCollector) {
  if (run.origin === 'captured') return;
  for (const { path, call, entry } of sources) {
    for (const file of [call.args.path ?? [], Object.keys(entry.changes ?? {})]
      .flat()
      .filter(escapesWorkspace)) {
      diagnostics.addError(
        yaml.getLocation(path),
        `"${String(file)}" is outside the workspace.`,
        "Give a path from the workspace's root.",
      );
    }
  }
}

/** Reports each read or edit of a file that is in the workspace directory but is not published. */
function reportExcludedFiles({ run, sources, explainExcludedFile }: LoadedRun, report: Report) {
  const createdPaths = new Set(
    sources.flatMap(({ call }) =>
      getToolCategory(call) === 'write'
        ? normalizePath(call.args.path)
        : Object.keys(call.recording?.changes ?? {}),
    ),
  );
  for (const { path, call, entry } of sources) {
    const filePath = normalizePath(call.args.path);
    if (entry.fails || createdPaths.has(filePath) || Object.hasOwn(run.files ?? {}, filePath)) continue;
    const exclusion = call.args.path === undefined ? undefined : explainExcludedFile(filePath);
    if (exclusion) report(path, exclusion.message, exclusion.hint);
  }
}

/** Returns the run file entry from which the model of `playback` generated `call`. */
export const findCallSource = (
  { sources }: LoadedRun,
  { model }: Playback,
  call: ToolCall,
): CallSource | undefined => sources[model.findScriptedCall(call)?.sourceIndex ?? -1];

/** Whether `tool` is one of Pi's tools that the `tools` key of `run` omits. */
const isToolDisabled = (run: RunScript, tool: string) =>
  PI_TOOLS.has(tool) && run.toolNames?.includes(tool) === false;

/** Whether `source` is a command whose output, exit code and file changes `verify --update` has yet to record. */
const isUnrecordedCommand = (run: RunScript, { call, entry }: CallSource) =>
  isShellCall(call) &&
  !call.recording &&
  entry.tool === undefined &&
  !run.agent &&
  !isToolDisabled(run, call.tool);

/** Whether a run, or a run that it inherits its files from, has an unrecorded command. */
export const hasUnrecordedCommands = ({ run, sources, baseRun }: LoadedRun): boolean =>
  sources.some((source) => isUnrecordedCommand(run, source)) ||
  (baseRun !== undefined && hasUnrecordedCommands(baseRun));

function validateRecordings({ run, sources }: LoadedRun, report: Report) {
  for (const source of sources) {
    const { path, entry, call } = source;
    if (run.origin === 'captured') {
      if (!call.recording)
        report(
          path,
          'A captured run stores each result, and this call has none.',
          'Write it with "tool", "args" and "output".',
        );
    } else if (isToolDisabled(run, call.tool)) {
      if (call.recording)
        report(
          path,
          `"tools" does not list ${call.tool}, so this call never runs and cannot have "output".`,
          `Replace its recorded result with "fails: true", or add ${call.tool} to "tools".`,
        );
    } else if (entry.tool !== undefined) {
      if (call.recording)
        report(path, 'An authored run computes this result, so "output" is not allowed.', 'Remove "output".');
    } else if (isUnrecordedCommand(run, source)) {
      report(
        path,
        'This command has no recorded output.',
        'Run "npx --no turn-by-turn verify --update" to record it.',
      );
    }
  }
}

function explainToolFailure({ call, result, started }: CallRecord, { source, trace }: Playback): string {
  const { fileMap } = getFileSnapshot(source.run.files, trace, started?.index);
  const content = fileMap.get(normalizePath(call.args.path));
  if (isToolDisabled(source.run, call.tool)) return `Add ${call.tool} to "tools".`;
  if (result?.cause === 'refused')
    return source.run.agent
      ? 'This agent has search and calculator.'
      : `Pi has these tools: ${[...PI_TOOLS.keys()].join(', ')}.`;
  if (content === undefined)
    return formatSuggestion(
      String(call.args.path),
      fileMap.keys(),
      'Check the path, and that the run names its workspace.',
    );
  const lines = content.split('\n').map((line) => line.trim());
  const unmatchedEdits = parseEdits(call.args).filter(({ oldText }) => !content.includes(oldText));
  const missingLine = unmatchedEdits
    .flatMap(({ oldText }) => oldText.split('\n'))
    .find((line) => !content.includes(line.trim()));
  if (missingLine)
    return `The file has no "${missingLine.trim()}" by then. ${formatSuggestion(missingLine.trim(), lines, 'Copy the text from the file.')}`;
  return unmatchedEdits.length > 0
    ? 'Check the indentation: below "|2", YAML keeps all but two spaces of it.'
    : 'Give enough of the text around it to make it unique.';
}

function validateResult(record: CallRecord, source: CallSource, playback: Playback, report: Report) {
  const { result } = record;
  const isComputed = !source.call.recording && (!isShellCall(source.call) || result?.cause === 'refused');
  if (!result || !isComputed || result.cause === 'aborted' || result.cause === 'blocked') return;
  const actionList = playback.userActions
    .map(({ action, triggerEvent }) => `${action} at ${triggerEvent}`)
    .join(', ');
  const branch = actionList
    ? ` (after ${actionList})`
    : playback.options.mode === 'sequential'
      ? ' (in sequential mode)'
      : '';
  if (result.isError && !source.entry.fails) {
    const hint = `${explainToolFailure(record, playback)} If it is meant to fail, add "fails: true".`;
    report(source.path, `This call fails${branch}: ${result.text.split('\n')[0]}`, hint);
  }
  if (!result.isError && source.entry.fails)
    report(source.path, `This call succeeds${branch}.`, 'Remove "fails".');
}

function validateReplies({ run }: LoadedRun, givenReplies: Set<Reply>, report: Report) {
  const listTurnIds = (turns: ScriptedTurn[]) => turns.flatMap(({ id }) => id ?? []);
  const ids = [
    ...listTurnIds(run.turns),
    ...run.offers.flatMap(({ replies }) => replies.flatMap(({ turns }) => listTurnIds(turns))),
  ];
  run.offers.forEach(({ replies }, offerIndex) =>
    replies.forEach((reply, replyIndex) => {
      const path = ['offers', offerIndex, 'replies', replyIndex];
      if (reply.beforeTurnId !== undefined && !ids.includes(reply.beforeTurnId)) {
        report(
          [...path, 'by'],
          `No turn has the id "${reply.beforeTurnId}".`,
          formatSuggestion(reply.beforeTurnId, ids, 'Give a turn that id.'),
        );
      } else if (!givenReplies.has(reply)) {
        report(
          path,
          'This reply is unreachable.',
          'Order the replies by their "by" turn, earliest first, and put one without "by" last.',
        );
      }
    }),
  );
}

/** The branches of a run, up to the limit on their total length. Exceeding it is reported to `diagnostics`. */
export function* generateBranches(
  { run, yaml }: LoadedRun,
  diagnostics: DiagnosticCollector,
): Generator<Playback> {
  try {
    yield* enumerateBranches({ run, agent: getAgentDefinition(run) });
  } catch (error) {
    if (!(error instanceof BranchLimitError)) throw error;
    diagnostics.addError(
      yaml.getLocation([run.offers.length > 0 ? 'offers' : 'goals']),
      `The branches of this run exceed the limit of ${MAX_SIMULATED_TURNS.toLocaleString('en')} turns in total.`,
      'Use fewer offers, give their replies a "by" turn without "resume", or split the run with "after".',
    );
  }
}

/** Simulates every branch of a run, reports its errors, and returns the file versions that the branches create. */
export function validateRun(loaded: LoadedRun, diagnostics: DiagnosticCollector): FileVersions {
  const { run, yaml } = loaded;
  const reported = new Set<string>();
  // A call that several branches share is reported once, for the branch with the fewest user actions.
  const report: Report = (path, message, hint) => {
    const location = yaml.getLocation(path);
    if (!reported.has(JSON.stringify(location))) diagnostics.addError(location, message, hint);
    reported.add(JSON.stringify(location));
  };
  validatePaths(loaded, diagnostics);
  validateRecordings(loaded, report);
  reportExcludedFiles(loaded, report);
  const versions = new Map(Object.entries(run.files ?? {}).map(([path, text]) => [path, new Set([text])]));
  const givenReplies = new Set<Reply>();
  const goalValidator = new GoalValidator(loaded);
  const limitDiagnostics = new DiagnosticCollector();
  let compactionCount: number | undefined;
  for (const playback of generateBranches(loaded, limitDiagnostics)) {
    const { trace, model } = playback;
    for (const record of trace.calls) {
      const source = findCallSource(loaded, playback, record.call);
      if (source) validateResult(record, source, playback, report);
      for (const { path, after } of record.result?.changes ?? [])
        if (after !== null) versions.set(path, (versions.get(path) ?? new Set<string>()).add(after));
    }
    for (const reply of model.replies.values()) givenReplies.add(reply);
    goalValidator.addBranch(trace);
    compactionCount ??= trace.events.filter(({ type }) => type === 'compaction').length;
  }
  diagnostics.add(...limitDiagnostics.all);
  if (limitDiagnostics.all.length > 0) return versions;
  validateReplies(loaded, givenReplies, report);
  // Goals and compactions depend on the results of commands.
  if (hasUnrecordedCommands(loaded)) return versions;
  goalValidator.reportProblems(diagnostics);
  if (run.compaction && !run.repeat && compactionCount !== run.compaction.summaries.length) {
    const message = `The run compacts ${compactionCount} time(s), and has ${run.compaction.summaries.length} summaries.`;
    report(
      ['compaction', 'summaries'],
      message,
      'Write one summary for each compaction, or change "window".',
    );
  }
  return versions;
}
