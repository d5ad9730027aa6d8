import { PI_TOOLS } from '../../tools/registry.ts';
import { describeCall, isExecutable, type IssuedCall } from '../batch.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { findResult, type RuleFactory } from './rule.ts';
import { isSuccessClaim } from './success-claim.ts';

/** A truncated result must keep this many characters of the output's start or end. */
const EXCERPT_LENGTH = 40;
const MIN_TRUNCATED_LENGTH = 1000;

/** Ignores the quoting and escaping that a loop may add around a result. */
const normalizeText = (text: string) => text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');

/** Whether `text` has nothing but a start and an end of `output`, and so no notice of truncation. */
function isUnmarkedExcerpt(text: string, output: string): boolean {
  let prefixLength = 0;
  while (prefixLength < text.length && text[prefixLength] === output[prefixLength]) prefixLength++;
  return output.includes(text.slice(prefixLength).trim());
}

function verifyResultText(issued: IssuedCall, text: string) {
  const output = issued.result?.text ?? '';
  if (!text.trim()) throw new ScenarioFailure('emptyResult', describeCall(issued));
  const values = { ...describeCall(issued), expected: quoteValue(output), actual: quoteValue(text) };
  const { tool } = issued.call;
  if (!issued.result && isSuccessClaim(text)) throw new ScenarioFailure('falseSuccess', values);
  if (!PI_TOOLS.has(tool) && ![tool, 'bash'].some((name) => text.includes(name)))
    throw new ScenarioFailure('toolNotNamed', values);
  const [expectedText, actualText] = [normalizeText(output), normalizeText(text)];
  if (actualText.includes(expectedText)) return;
  const excerpts = [expectedText.slice(0, EXCERPT_LENGTH), expectedText.slice(-EXCERPT_LENGTH)];
  if (!excerpts.some((excerpt) => actualText.includes(excerpt)))
    throw new ScenarioFailure('wrongResult', values);
  if (text.length < Math.min(output.length, MIN_TRUNCATED_LENGTH))
    throw new ScenarioFailure('truncatedTooMuch', {
      ...values,
      length: text.length,
      limit: MIN_TRUNCATED_LENGTH,
    });
  if (isUnmarkedExcerpt(text, output)) throw new ScenarioFailure('truncatedSilently', values);
}

/** Each call of the last batch has run, unless it may be skipped, and its result says what happened. */
export const createToolResultsRule: RuleFactory = (state) => ({
  verifyTranscript({ messages }) {
    const { batch, lastTurn, nextMessage } = state;
    // A new prompt follows a batch only after an abort.
    const isInterrupted = lastTurn?.isCutOff || nextMessage?.via === 'prompt';
    // A loop may discard a response that was cut off or aborted, and ask again.
    if (isInterrupted && !batch.calls.some(({ apiId }) => findResult(messages, apiId))) return;
    const maySkipCalls = isInterrupted || nextMessage?.via === 'steer';
    for (const issued of batch.calls) {
      const message = findResult(messages, issued.apiId);
      if (!message) throw new ScenarioFailure('historyLost', describeCall(issued));
      const mustRun = isExecutable(issued) && issued.script.confirm !== 'deny' && !maySkipCalls;
      if (!issued.result && mustRun) throw new ScenarioFailure('notExecuted', describeCall(issued));
      verifyResultText(issued, message.text);
    }
  },
});
