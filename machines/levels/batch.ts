import { getArgumentError } from '../tools/arguments.ts';
import { createBashResult } from '../tools/bash.ts';
import { PI_TOOLS } from '../tools/registry.ts';
import { getPrimaryArgument } from '../trace/calls.ts';
import type { ToolResult } from '../types/events.ts';
import { applyChanges } from '../types/file-map.ts';
import { createErrorResult } from '../types/tool.ts';
import { getMessageText, type ChatMessage } from './chat.ts';
import { quoteValue, ScenarioFailure } from './failure.ts';
import type { IssuedCall } from './provider.ts';
import type { TraceRecorder } from './trace-recorder.ts';

/** A truncated result must keep this many characters of the output's start or end. */
const EXCERPT_LENGTH = 40;
const MIN_TRUNCATED_LENGTH = 1000;

const toComparableJson = (args: unknown) => JSON.stringify(Object.entries(Object(args)).sort());
/** Ignores the quoting and escaping that a loop may add around a result. */
const normalizeText = (text: string) => text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');
const describeCall = ({ apiId, call }: IssuedCall) => ({
  id: apiId,
  call: `${call.tool} ${getPrimaryArgument(call)}`.trim(),
});
const isExecutable = ({ call, script }: IssuedCall) =>
  PI_TOOLS.has(call.tool) && script.rawArguments === undefined;

/** Whether `text` has nothing but a start and an end of `output`, and so no notice of truncation. */
function isUnmarkedExcerpt(text: string, output: string): boolean {
  let prefixLength = 0;
  while (prefixLength < text.length && text[prefixLength] === output[prefixLength]) prefixLength++;
  return output.includes(text.slice(prefixLength).trim());
}

function verifyResultText(issued: IssuedCall, text: string, output = '') {
  if (!text.trim()) throw new ScenarioFailure('emptyResult', describeCall(issued));
  const values = { ...describeCall(issued), expected: quoteValue(output), actual: quoteValue(text) };
  const { tool } = issued.call;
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

/** The tool calls of one response. It executes them for the loop, and checks the results that the loop sends back. */
export class Batch {
  readonly calls: IssuedCall[];
  /** Set once a call has run during which the user aborts. */
  isAborted = false;
  readonly #results = new Map<IssuedCall, ToolResult>();
  readonly #fileMap: Map<string, string>;

  constructor(calls: IssuedCall[], fileMap: Map<string, string>) {
    this.calls = calls;
    this.#fileMap = fileMap;
  }

  get hasStarted() {
    return this.#results.size > 0;
  }

  #findCalls(tool: string, args: unknown) {
    return this.calls.filter(
      (issued) =>
        isExecutable(issued) &&
        issued.call.tool === tool &&
        toComparableJson(issued.call.args) === toComparableJson(args),
    );
  }

  /** Returns the user's answer at the gate. */
  confirmCall(tool: string, args: unknown): boolean {
    const [issued] = this.#findCalls(tool, args);
    if (issued?.script.confirm === 'never')
      throw new ScenarioFailure('askedNeedlessly', describeCall(issued));
    return issued?.script.confirm !== 'deny';
  }

  /** `throws` is set if the tool raises an exception with the result's text. A command that fails does not. */
  executeCall(tool: string, args: unknown): { text: string; throws: boolean } {
    const matches = this.#findCalls(tool, args);
    const issued = matches.find((match) => !this.#results.has(match));
    if (!issued)
      throw matches[0]
        ? new ScenarioFailure('executedTwice', describeCall(matches[0]))
        : new ScenarioFailure('unexpectedExecution', { tool, args: quoteValue(args) });
    const { recording, confirm, aborts } = issued.script;
    const definition = PI_TOOLS.get(tool);
    const argumentError = definition && getArgumentError(tool, definition, issued.call.args);
    const result =
      argumentError || !definition
        ? createErrorResult(argumentError ?? '')
        : recording
          ? createBashResult(recording, this.#fileMap)
          : definition.execute(issued.call.args, this.#fileMap);
    this.#results.set(issued, result);
    if (confirm === 'deny') throw new ScenarioFailure('executedDenied', describeCall(issued));
    if (this.isAborted) throw new ScenarioFailure('executedAfterAbort', describeCall(issued));
    applyChanges(this.#fileMap, result.changes);
    this.isAborted = Boolean(aborts);
    return { text: result.text, throws: result.isError && !recording };
  }

  /** Adds the batch to the trace, with each result as `messages` has it. */
  recordResults(recorder: TraceRecorder, messages: ChatMessage[] = []) {
    for (const issued of this.calls) {
      const result = this.#results.get(issued);
      const message = messages.find(
        (candidate) => candidate?.role === 'tool' && candidate.tool_call_id === issued.apiId,
      );
      if (!result && !message) continue;
      const text = message ? getMessageText(message) : (result?.text ?? '');
      recorder.recordCall(
        issued.call.id,
        { isError: true, ...result, text },
        { wasExecuted: result !== undefined, isSent: message !== undefined },
      );
    }
  }

  /** With `maySkipCalls`, a call may have a result without having run. */
  verifyResults(messages: ChatMessage[], maySkipCalls: boolean) {
    for (const issued of this.calls) {
      const message = messages.find(({ tool_call_id: id }) => id === issued.apiId);
      if (!message) throw new ScenarioFailure('historyLost', describeCall(issued));
      const [result, text] = [this.#results.get(issued), getMessageText(message)];
      const mustRun = isExecutable(issued) && issued.script.confirm !== 'deny' && !maySkipCalls;
      if (!result && mustRun) throw new ScenarioFailure('notExecuted', describeCall(issued));
      verifyResultText(issued, text, result?.text);
    }
  }
}
