import type { Translate } from '#lib/i18n/translator.ts';
import type { stepperStrings } from '#lib/i18n/stepper.ts';
import { translateTestCounts } from '#lib/i18n/test-counts.ts';
import { getToolCategory, isShellCall } from '#machines/tools/registry.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { READ_TRUNCATION_NOTICE } from '#machines/tools/read.ts';
import { splitLines } from '#machines/types/file-map.ts';
import { getCallStatus, getTestReport, getToolLabel } from '#machines/trace/calls.ts';
import { countOriginalLines } from '#machines/trace/omission.ts';
import type { HostStopReason, TraceEvent, UserMessage } from '#machines/types/events.ts';
import { getRunOutcome, type RunOutcome } from '#machines/playback/outcome.ts';
import type { CallRecord, Message } from '#machines/trace/trace.ts';

export type StepperTranslator = Translate<keyof typeof stepperStrings.texts>;

export const UNFINISHED_LABEL_KEYS = {
  waiting: 'laneWaiting',
  gated: 'laneGated',
  running: 'running',
} as const;

const MAX_SUMMARY_LENGTH = 90;

export const truncateText = (text: string, maxLength = MAX_SUMMARY_LENGTH) =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;

/** Returns a short summary of a tool call's result. */
export function summarizeResult(record: CallRecord, t: StepperTranslator): string {
  const { call, result } = record;
  if (!result) return t('noResult');
  if (result.cause === 'aborted' && result.changes?.length) return t('abortedWithChanges');
  if (result.cause === 'blocked' || result.cause === 'aborted') return t(result.cause);
  const tests = getTestReport(record);
  if (tests)
    return truncateText(translateTestCounts(tests.counts, t) + (tests.reason ? `: ${tests.reason}` : ''));
  const lines = splitLines(result.text.replace(READ_TRUNCATION_NOTICE, ''));
  if (result.isError) return truncateText((isShellCall(call) ? lines.at(-1) : lines[0]) ?? '');
  if (getToolCategory(call) === 'edit') return t('applied');
  if (getToolCategory(call) === 'write') return t('written');
  return getToolCategory(call) !== 'read' && lines.length === 1
    ? truncateText(lines[0] ?? '')
    : t('lines', { n: countOriginalLines(lines) });
}

export const getMessageKindLabel = ({ via, inferred }: UserMessage, t: StepperTranslator) =>
  t(inferred === 'unknown' ? 'queued' : via);

/** Returns the short name by which the diagram identifies a message. */
export function getMessageLabel(message: Message, t: StepperTranslator): string {
  if (message.role === 'user') return getMessageKindLabel(message.message, t);
  if (message.role === 'custom') return message.label;
  if (message.role === 'toolResult') return t('toolResult', { tool: getToolLabel(message.call) });
  const { calls, stopReason } = message.response;
  const hasFailed = stopReason === 'aborted' || stopReason === 'error';
  const outcome = hasFailed
    ? t(stopReason)
    : calls.length > 0
      ? t('calls', { n: calls.length })
      : t('answer');
  return `${t('model')}: ${outcome}`;
}

/** The end of a captured run's turns is not what stopped its agent, and its log may continue with another run. */
export const describeStop = (stoppedBy: HostStopReason, t: StepperTranslator) =>
  stoppedBy === 'logEnd' ? t('atLoggedEnd') : t('stoppedBy', { guard: t(stoppedBy) });

function describeOutcome({ kind, lostPaths, testCounts }: RunOutcome, t: StepperTranslator): string {
  if (kind === 'damage') {
    const listedPaths = lostPaths.slice(0, 3).map((path) => `\`${path}\``);
    return t('endDamage', {
      n: lostPaths.length,
      paths: [...listedPaths, ...(lostPaths.length > 3 ? ['…'] : [])].join(', '),
    });
  }
  if (kind === 'abort') return t('atAbort');
  if (testCounts) return t('endTests', { counts: translateTestCounts(testCounts, t) });
  return t(kind === 'failure' ? 'endFailure' : 'atEnd');
}

/** Returns the author's note for a step, or else a description of the loop's state. */
export function getStepCaption(playback: Playback, stepIndex: number, t: StepperTranslator): string {
  const { kind, calls, event, turn } = playback.getStep(stepIndex);
  const note = playback.getStepNote(stepIndex);
  const outcome = getRunOutcome(playback, stepIndex);
  if (outcome?.kind === 'damage') return [describeOutcome(outcome, t), note].filter(Boolean).join(' ');
  if (event.type === 'agent_end' && event.stoppedBy) return describeStop(event.stoppedBy, t);
  const description = playback.source.agent.describeEvent?.(event);
  if (description || kind === 'recovery') return [description, note].filter(Boolean).join(' ');
  const { turnsBefore, turnsAfter } = playback.source.run.excerpt ?? {};
  if (turnsAfter && playback.isComplete && stepIndex === playback.lastStepIndex)
    return [note, t('atExcerptEnd', { n: turnsAfter })].filter(Boolean).join(' ');
  if (note !== undefined) return note;
  if (turnsBefore && kind === 'prompt') return t('atExcerptStart', { n: turnsBefore });
  // A log shows what was recorded, but neither what its agent sent nor whether it became idle.
  const isLog = playback.source.getLoggedEvents && playback.source.run.origin === 'captured';
  if (outcome && isLog && outcome.kind === 'abort') return t('atAbortedResponse');
  if (outcome && isLog && !playback.source.exchanges && outcome.kind === 'finished') return t('atLoggedEnd');
  if (outcome) return describeOutcome(outcome, t);
  const { turns } = playback.trace;
  const { stopReason, error = '' } = turns[turn - 1]?.response ?? {};
  const callCount = kind === 'results' ? calls.filter(({ appended }) => appended).length : calls.length;
  if ((kind === 'results' || kind === 'answer') && callCount === 0) {
    if (stopReason === 'aborted') return t('atAbortedResponse');
    if (stopReason === 'error') return t('errored', { error: truncateText(error) });
  }
  const keys = {
    prompt: 'atPrompt',
    drafting: playback.source.isLearnerControlled ? 'atYourTurn' : 'atDrafting',
    gate: 'atGate',
    running: 'atRunning',
    results: callCount === 0 ? 'atNoResults' : isLog || !turns[turn] ? 'atUnsentResults' : 'atResults',
    answer: isLog ? 'atNoCall' : 'atAnswer',
    end: 'atEnd',
  } as const;
  return t(keys[kind], { n: callCount });
}

/** Describes the loop's state between two steps, after `eventCount` events of which the last is in turn `turn`. */
export function getPlayheadCaption(
  { trace }: Playback,
  eventCount: number,
  turn: number,
  t: StepperTranslator,
): string {
  const calls = trace.turns[turn - 1]?.calls ?? [];
  const runningCount = calls.filter((record) => getCallStatus(record, eventCount) === 'running').length;
  if (runningCount > 0) return t('whileRunning', { n: runningCount });
  const keys: Partial<Record<TraceEvent['type'], Parameters<StepperTranslator>[0]>> = {
    user_message: 'atPrompt',
    assistant_start: 'atDrafting',
    assistant_end: 'afterResponse',
    tool_result: 'afterResults',
    turn_end: 'afterTurn',
    compaction: 'compacted',
  };
  const event = trace.events
    .slice(Math.max(0, eventCount - 20), eventCount)
    .findLast(({ type }) => keys[type]);
  return t((event && keys[event.type]) ?? 'afterTurn');
}
