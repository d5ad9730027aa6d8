import { formatNumber } from '#lib/i18n/translator.ts';
import type { PredictionChoice } from '#lib/widget-data.ts';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getPrimaryArgument } from '#machines/trace/calls.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import type { CallRecord, EventRef } from '#machines/trace/trace.ts';
import type { LoadContext } from './definition.ts';
import { formatMetric, METRICS } from './run-metrics.ts';

export const PREDICTION_KINDS = [
  ...METRICS,
  'finishedFirst',
  'receivedFirst',
  'result',
  'written',
  'exists',
  'testsPass',
] as const;

export interface PredictionQuery {
  of: (typeof PREDICTION_KINDS)[number];
  match?: string;
  turn?: number;
  call?: number;
  path?: string;
}

interface PredictionResult {
  /** A formatted number, or the `value` of one of `choices`. */
  result: string;
  choices: PredictionChoice[];
  /** The first step that shows the result. */
  stepIndex: number;
}

export interface PredictionError {
  message: string;
  hint: string;
}

/** A captured run file records neither durations nor file changes. */
const AUTHORED_KINDS = ['seconds', 'files', 'added', 'removed', 'finishedFirst', 'written', 'exists'];

const formatCall = ({ call }: CallRecord) => `${call.tool} ${getPrimaryArgument(call)}`.trim();

const getStepIndex = (playback: Playback, eventRef?: EventRef) =>
  Math.min(playback.getEventStepIndex(eventRef?.index ?? Infinity), playback.lastStepIndex);

const createBooleanResult = (isTrue: boolean, stepIndex: number): PredictionResult => ({
  result: isTrue ? 'yes' : 'no',
  choices: [{ value: 'yes' }, { value: 'no' }],
  stepIndex,
});

function findFirstCall(playback: Playback, turn: number, eventName: 'ended' | 'appended') {
  const batch = playback.trace.turns[turn - 1]?.calls ?? [];
  const values = batch.map(formatCall);
  const getEventIndex = (record: CallRecord) => record[eventName]?.index ?? Number.MAX_SAFE_INTEGER;
  const [first] = batch.toSorted((a, b) => getEventIndex(a) - getEventIndex(b));
  if (!first?.[eventName] || batch.length < 2)
    return {
      message: `Turn ${turn} has no batch of two or more calls that run.`,
      hint: 'Set "turn" to the number of a turn that has one.',
    };
  if (new Set(values).size < values.length)
    return {
      message: `Two calls of turn ${turn} have the same tool and primary argument.`,
      hint: 'Set "turn" to a batch whose calls a reader can distinguish.',
    };
  return {
    result: formatCall(first),
    choices: values.map((value) => ({ value, label: `\`${value}\`` })),
    stepIndex: getStepIndex(playback, first[eventName]),
  };
}

function findResultChoice(playback: Playback, callNumber: number, choices: PredictionChoice[]) {
  const { result, ended } = playback.trace.calls[callNumber - 1] ?? {};
  if (!result)
    return {
      message: `Call ${callNumber} has no result. The run has ${playback.trace.calls.length} calls.`,
      hint: 'Set "call" to the number of a call that runs, counting from 1.',
    };
  const matches = choices.filter(({ value }) => result.text.includes(value));
  if (!matches[0] || matches.length > 1)
    return {
      message: `${matches.length} choices occur in the result of call ${callNumber}.`,
      hint: 'Change the inline code of the choices, so that exactly one occurs in it.',
    };
  return { result: matches[0].value, choices, stepIndex: getStepIndex(playback, ended) };
}

function inspectPath(playback: Playback, kind: 'written' | 'exists', path: string) {
  const { trace, source, lastStepIndex } = playback;
  const isMatch = (filePath: string) => `${filePath}/`.startsWith(`${path.replace(/\/$/, '')}/`);
  // A misspelled path would otherwise have the result "no".
  if (!Object.keys(source.run.files ?? {}).some(isMatch) && !JSON.stringify(source.run).includes(`"${path}"`))
    return {
      message: `Neither the workspace nor any call of the run has the path "${path}".`,
      hint: 'Set "path" to a file or directory, relative to the workspace.',
    };
  if (kind === 'exists')
    return createBooleanResult(
      getFileSnapshot(source.run.files, trace).fileMap.keys().some(isMatch),
      lastStepIndex,
    );
  const write = trace.calls.find(({ result }) =>
    result?.changes?.some((change) => isMatch(change.path) && change.after !== null),
  );
  return createBooleanResult(write !== undefined, getStepIndex(playback, write?.ended));
}

/** Evaluates `query` on `playback`, which must have ended. `choices` are the author's, for `of="result"`. */
export function computePredictionResult(
  { of: kind, match, turn = 0, call = 0, path = '' }: PredictionQuery,
  choices: PredictionChoice[],
  playback: Playback,
  context: LoadContext,
): PredictionResult | PredictionError {
  const { lastStepIndex: stepIndex, trace, source } = playback;
  if (source.run.origin === 'captured' && AUTHORED_KINDS.includes(kind))
    return { message: `A captured run has no data for of="${kind}".`, hint: 'Use an authored run.' };
  switch (kind) {
    case 'finishedFirst':
      return findFirstCall(playback, turn, 'ended');
    case 'receivedFirst':
      return findFirstCall(playback, turn, 'appended');
    case 'result':
      return findResultChoice(playback, call, choices);
    case 'written':
    case 'exists':
      return inspectPath(playback, kind, path);
    case 'testsPass': {
      const testCounts = getRunOutcome(playback, stepIndex)?.testCounts;
      if (testCounts) return createBooleanResult(!/fail|error/i.test(testCounts), stepIndex);
      return {
        message: 'The run has no test report after its last file change.',
        hint: 'Use a run or a branch that ends by running the tests.',
      };
    }
    default: {
      if (match === undefined) return { result: formatMetric(kind, playback, context), choices, stepIndex };
      const callCount = trace.calls.filter((record) => formatCall(record).startsWith(match)).length;
      if (callCount > 0)
        return {
          result: formatNumber(callCount, undefined, context.resources.separators),
          choices,
          stepIndex,
        };
      return {
        message: `No call starts with "${match}".`,
        hint: 'Write the tool, a space and its argument.',
      };
    }
  }
}
