import { stringifyArgument } from '#machines/tools/arguments.ts';
import { getToolCategory, isShellCall } from '#machines/tools/registry.ts';
import { getCallBeat } from '#machines/trace/calls.ts';
import { classifyCommand } from '#machines/command-analysis/command-classification.ts';
import type { TracePattern } from '#machines/trace/patterns.ts';
import type { RunRecord } from '#machines/trace/runs.ts';
import type { CallRecord, Trace, TurnRecord } from '#machines/trace/trace.ts';
import type { ToolCall } from '#machines/types/events.ts';
import type { Coverage } from './coverage.ts';
import { createSentence, describeCall, type Evidence, type LogFinding, type Sentence } from './finding.ts';

const EXAMPLE_STEP_LIMIT = 25;
/** A shorter result is cheap to repeat, and may be a notice rather than a file's text. */
const MIN_REREAD_LENGTH = 200;
/** These findings have no token count, so they rank as if they concerned this fraction of the input. */
const DEFAULT_WEIGHT = 0.05;
const PROSE_FILE_PATTERN = /\.(md|mdx|txt|rst)$/i;

const createTurnEvidence = ({ number, responded }: TurnRecord, ...sentences: Sentence[]): Evidence => ({
  turn: number,
  eventIndex: responded?.index ?? 0,
  sentences,
});

const createCallEvidence = ({ turn, appended }: CallRecord, sentence: Sentence): Evidence => ({
  turn,
  eventIndex: appended?.index ?? 0,
  sentences: [sentence],
});

/** The repeat check is the simulator's: it warns at a run's first repeat, and stops the run at its second. */
export function findRepeatedCalls(
  runs: RunRecord[],
  patterns: Record<TracePattern, number[]>,
  { hasUnrecognizedCall, hasUnrecognizedRecord }: Coverage,
): LogFinding | undefined {
  const [repeats, alternations] = [new Set(patterns.repeats), new Set(patterns.alternations)];
  const [stops, others]: [Evidence[], Evidence[]] = [[], []];
  for (const { turns } of runs) {
    let repeatCount = 0;
    turns.forEach((turn, index) => {
      const [{ responded, calls }, eventIndex] = [turn, turn.responded?.index ?? -1];
      if (!responded || !calls[0] || !(repeats.has(eventIndex) || alternations.has(eventIndex))) return;
      const isRepeat = repeats.has(eventIndex);
      const values = { call: describeCall(calls[0].call), earlier: turn.number - (isRepeat ? 1 : 2) };
      // An unrecognised tool may poll, and an unrecognised record may be a message that asks for the repeat.
      if (
        hasUnrecognizedCall(turn.number, turn.number) ||
        hasUnrecognizedRecord(values.earlier, turn.number - 1)
      )
        return;
      const sentence = createSentence(isRepeat ? 'repeatsTurn' : 'alternatesTurn', values);
      if (isRepeat && ++repeatCount === 2 && index < turns.length - 1)
        stops.push(
          createTurnEvidence(turn, sentence, createSentence('repeatStop', { n: turns.length - index - 1 })),
        );
      else others.push(createTurnEvidence(turn, sentence));
    });
  }
  const evidence = [...stops, ...others];
  if (evidence.length === 0) return undefined;
  const turnCount = runs.reduce((sum, { turns }) => sum + turns.length, 0);
  const summary = createSentence('repeatedCalls', { n: evidence.length });
  return { kind: 'repeatedCalls', weight: evidence.length / turnCount, isEstimate: false, summary, evidence };
}

function readsFile(call: ToolCall): boolean {
  if (!isShellCall(call)) return getToolCategory(call) === 'read';
  return (
    getCallBeat(call) === 'gather' &&
    classifyCommand(stringifyArgument(call.args.command)).readPaths.length > 0
  );
}

/** Finds reads that returned the same text as the previous read with the same arguments, with no compaction between. */
export function findUnchangedReads(
  { turns, calls }: Trace,
  { mayHideCompaction }: Coverage,
): LogFinding | undefined {
  const lastReads = new Map<string, CallRecord>();
  const evidence: Evidence[] = [];
  for (const record of calls) {
    const { call, result, turn } = record;
    if (!result || result.isError || result.text.length < MIN_REREAD_LENGTH || getCallBeat(call) !== 'gather')
      continue;
    const key = JSON.stringify([call.tool, call.args]);
    const previous = lastReads.get(key);
    lastReads.set(key, record);
    if (previous?.result?.text !== result.text || !readsFile(call)) continue;
    if (turns[previous.turn - 1]?.compaction !== turns[turn - 1]?.compaction) continue;
    if (mayHideCompaction(previous.turn, turn - 1)) continue;
    evidence.push(
      createCallEvidence(
        record,
        createSentence('sameText', { call: describeCall(call), earlier: previous.turn }),
      ),
    );
  }
  if (evidence.length === 0) return undefined;
  const summary = createSentence('unchangedReads', { n: evidence.length });
  return {
    kind: 'unchangedReads',
    weight: evidence.length / turns.length,
    isEstimate: false,
    summary,
    evidence,
  };
}

const isCodeEdit = ({ call, result }: CallRecord) =>
  ['edit', 'write'].includes(getToolCategory(call)) &&
  result?.isError === false &&
  !PROSE_FILE_PATTERN.test(stringifyArgument(call.args.path));

export function findUncheckedEdits(
  runs: RunRecord[],
  { hasUnrecognizedCall, hasUnrecognizedRecord }: Coverage,
): LogFinding | undefined {
  const evidence = runs.flatMap(({ turns }) => {
    const calls = turns.flatMap((turn) => turn.calls);
    const lastCheckIndex = calls.findLastIndex(
      ({ call, result }) => result && getCallBeat(call) === 'verify',
    );
    const lastTurn = turns.at(-1)?.number ?? 0;
    // An unrecognised call or record after an edit may be a check.
    const edits = calls
      .slice(lastCheckIndex + 1)
      .filter(isCodeEdit)
      .filter(({ turn }) => !hasUnrecognizedCall(turn, lastTurn) && !hasUnrecognizedRecord(turn, lastTurn));
    const lastEdit = edits.at(-1);
    if (!lastEdit) return [];
    return createCallEvidence(
      lastEdit,
      createSentence('lastEdit', { n: edits.length, call: describeCall(lastEdit.call) }),
    );
  });
  if (evidence.length === 0) return undefined;
  const summary = createSentence('uncheckedEdits', { n: evidence.length });
  return {
    kind: 'uncheckedEdits',
    weight: DEFAULT_WEIGHT,
    isEstimate: false,
    summary,
    evidence: evidence.reverse(),
  };
}

export function findLongRuns(runs: RunRecord[], { hasUnrecognizedRecord }: Coverage): LogFinding | undefined {
  const evidence = runs
    // An unrecognised record may be a prompt that starts another run.
    .filter(({ turns }) => !hasUnrecognizedRecord(turns[0]?.number ?? 0, (turns.at(-1)?.number ?? 0) - 1))
    .toSorted((a, b) => b.turns.length - a.turns.length)
    .flatMap(({ turns }) => {
      const [lastAllowedTurn, n] = [turns[EXAMPLE_STEP_LIMIT - 1], turns.length - EXAMPLE_STEP_LIMIT];
      return lastAllowedTurn && n > 0
        ? createTurnEvidence(lastAllowedTurn, createSentence('limitStop', { n }))
        : [];
    });
  if (evidence.length === 0) return undefined;
  const summary = createSentence('longRun', { n: evidence.length, limit: EXAMPLE_STEP_LIMIT });
  return { kind: 'longRun', weight: DEFAULT_WEIGHT, isEstimate: false, summary, evidence };
}
