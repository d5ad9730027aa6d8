import { identifyChecks } from '../command-analysis/command-classification.ts';
import { getPrimaryArgument } from './calls.ts';
import { isCompletedCheck, isFailedCheck } from './checks.ts';
import type { RunRecord } from './runs.ts';
import { getTurnSignature } from './stuck.ts';
import type { CallRecord, EventRef, Message, Trace, TurnRecord } from './trace.ts';

export const TRACE_PATTERNS = [
  'failedChecks',
  'recoveries',
  'repeats',
  'alternations',
  'batches',
  'steering',
  'followUps',
  'queued',
  'aborts',
  'retries',
  'compactions',
  'unanswered',
] as const;
export type TracePattern = (typeof TRACE_PATTERNS)[number];

/** Returns a classifier for one run's calls, in order. A failed command recovers once each of its checks has passed. */
function createCheckClassifier() {
  /** For each check, the latest failed command that ran it, as the set of its checks that have not passed since. */
  const pendingKeysByCheck = new Map<string, Set<string>>();
  return (record: CallRecord): TracePattern | undefined => {
    if (!isCompletedCheck(record)) return undefined;
    const hasFailed = isFailedCheck(record);
    if (!hasFailed && (pendingKeysByCheck.size === 0 || record.result?.isError)) return undefined;
    const { checkKeys, isOutputFiltered } = identifyChecks(getPrimaryArgument(record.call));
    if (hasFailed) {
      for (const key of checkKeys) pendingKeysByCheck.set(key, checkKeys);
      return 'failedChecks';
    }
    if (isOutputFiltered && !record.result?.tests) return undefined;
    let hasRecovered = false;
    for (const key of checkKeys) {
      const pendingKeys = pendingKeysByCheck.get(key);
      pendingKeysByCheck.delete(key);
      if (pendingKeys?.delete(key) && pendingKeys.size === 0) hasRecovered = true;
    }
    return hasRecovered ? 'recoveries' : undefined;
  };
}

const isNotPoll = ({ call }: CallRecord) => !call.isPoll;

/** Whether both turns have a call that is not a poll, and equal signatures. */
function isRepeatedTurn(turn?: TurnRecord, earlierTurn?: TurnRecord): boolean {
  const [call, earlierCall] = [turn?.calls[0]?.call, earlierTurn?.calls[0]?.call];
  if (!call || call.tool !== earlierCall?.tool) return false;
  // Most turns differ here, which avoids serializing their arguments.
  for (const name in call.args)
    if (typeof call.args[name] === 'string' && call.args[name] !== earlierCall.args[name]) return false;
  return (
    [turn, earlierTurn].every((record) => record?.calls.some(isNotPoll)) &&
    getTurnSignature(turn) === getTurnSignature(earlierTurn)
  );
}

/** A follow-up also continues a run after an error that is not retried. */
const mayBeFollowUp = (message?: Message) =>
  message?.role === 'user' && (message.message.via === 'followUp' || message.message.inferred === 'unknown');

/** Returns, for each pattern, the indexes of the events at which it occurs. */
export function detectTracePatterns(trace: Trace, runs: RunRecord[]): Record<TracePattern, number[]> {
  const eventIndexes = Object.fromEntries(
    TRACE_PATTERNS.map((pattern) => [pattern, [] as number[]]),
  ) as Record<TracePattern, number[]>;
  const recordPattern = (pattern: TracePattern, eventRef?: EventRef) =>
    eventRef && eventIndexes[pattern].push(eventRef.index);
  for (const { turns } of runs) {
    const classifyCheck = createCheckClassifier();
    turns.forEach(({ calls, response, responded, messageCount }, index) => {
      const haveEqualSignatures = (a: number, b: number) =>
        index >= b && isRepeatedTurn(turns[index - a], turns[index - b]);
      if (haveEqualSignatures(0, 1)) recordPattern('repeats', responded);
      else if (haveEqualSignatures(0, 2) && haveEqualSignatures(1, 3))
        recordPattern('alternations', responded);
      if (calls.length > 1) recordPattern('batches', responded);
      if (response?.stopReason === 'aborted') recordPattern('aborts', responded);
      if (
        turns[index - 1]?.response?.stopReason === 'error' &&
        !mayBeFollowUp(trace.messages[messageCount - 1])
      )
        recordPattern('retries', responded);
      for (const record of calls) {
        if (!record.result) recordPattern('unanswered', responded);
        const pattern = classifyCheck(record);
        if (pattern) recordPattern(pattern, record.appended);
      }
    });
  }
  for (const { message, delivered } of trace.deliveries.values()) {
    if (message.via !== 'prompt')
      recordPattern(
        message.inferred === 'unknown' ? 'queued' : message.via === 'followUp' ? 'followUps' : 'steering',
        delivered,
      );
  }
  trace.events.forEach(({ type }, index) => type === 'compaction' && eventIndexes.compactions.push(index));
  return eventIndexes;
}
