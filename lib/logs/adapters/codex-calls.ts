import { NO_EXIT_STATUS_LINE } from '#machines/trace/checks.ts';
import type { ModelResponse, ToolCall } from '#machines/types/events.ts';
import { asObject, extractText, type Json, type LogEntry } from '../entry.ts';
import { createYieldScheduler } from '../yield.ts';
import { listPrintedValues, parseOutput, type ToolOutput } from './codex-output.ts';
import type { ScriptCall } from './codex-script.ts';
import { appendText } from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

type ResultEntry = Extract<LogEntry, { kind: 'result' }>;

/** A call that the model made directly, or one that its script made. */
interface Invocation {
  call: ToolCall;
  /** The outcome in the call's `item_completed` event. */
  completion?: { text: string; isError: boolean; isAborted?: boolean };
  /** Whether a script made the call. */
  isNested?: boolean;
  result?: ResultEntry;
  output?: ToolOutput;
}

interface RecordedCall extends Invocation {
  response: ModelResponse;
  /** Set for `exec`: the completed items that were recorded before the next script, and the values that it printed. */
  script?: { items: Json[]; printedValues: string[] };
}

const POLL_TOOLS = new Set(['wait', 'wait_agent', 'wait_threads', 'list_agents', 'sleep']);
const PATCH_REJECTION_PATTERN = /apply_patch verification failed|patch rejected/;
const KILLED_EXIT_CODE = -1;
const PATCH_ACTIONS: Record<string, string> = { add: 'Add', delete: 'Delete' };
/** The length of a poll's output that is repeated in its command's result, where a test summary is read from it. */
const OUTPUT_TAIL_LENGTH = 400;

export function convertCodexCall(id: string, name: string, args: Json): ToolCall {
  const isPoll = POLL_TOOLS.has(name) || (name === 'write_stdin' && !args.chars);
  return { ...convertToolCall(id, name, args), ...(isPoll && { isPoll }) };
}

/** Returns the call of a `CommandExecution` or `FileChange` item, with its outcome. */
function convertItem({ command, changes, status, exit_code: exitCode, ...item }: Json): Invocation {
  const isError =
    typeof exitCode === 'number' ? exitCode !== 0 : status === 'failed' || status === 'declined';
  const isAborted = exitCode === KILLED_EXIT_CODE || status === 'declined';
  const completion = { isError, isAborted, text: extractText(item.aggregated_output ?? item.stdout) };
  if (!changes) return { call: convertToolCall('', 'bash', { command }), completion };
  const sections = Object.entries(asObject(changes)).map(([path, change]) => {
    const { type, unified_diff: diff, content } = asObject(change);
    const body =
      extractText(diff) ||
      extractText(content)
        .trimEnd()
        .replace(/^/gm, type === 'add' ? '+' : '-');
    return `*** ${PATCH_ACTIONS[extractText(type)] ?? 'Update'} File: ${path}\n${body.trimEnd()}`;
  });
  return { call: convertToolCall('', 'apply_patch', { input: sections.join('\n') }), completion };
}

const getMatchKey = ({ tool, args }: ToolCall) =>
  tool === 'bash' ? `$ ${extractText(args.command)}` : tool === 'edit' || tool === 'write' ? 'patch' : tool;

/** Divides a script's output among its calls. Text of unknown origin goes to the last call that can have printed it. */
function assignOutputs(invocations: Invocation[], printedValues: string[]) {
  const printingCalls = invocations.filter(({ call }) => getMatchKey(call) !== 'patch');
  const targets =
    printingCalls.length > 0 && printedValues.length < invocations.length ? printingCalls : invocations;
  const outputs = printedValues.map(parseOutput);
  if (outputs.length === targets.length && targets.every(({ completion }) => !completion?.text))
    return targets.forEach((target, index) => (target.output = outputs[index]));
  if (outputs.length === 1 && targets.length === 1 && targets[0])
    return void (targets[0].output = outputs[0]);
  let text = outputs.map((output) => output.text).join('\n');
  for (const target of targets) {
    const ownText = target.completion?.text.trim();
    if (!ownText || !text.includes(ownText)) continue;
    target.output = { text: ownText, isError: false };
    text = text.replace(ownText, '');
  }
  const last = targets.findLast(({ output }) => !output) ?? targets.at(-1);
  if (last) last.output = { text: appendText(last.output?.text, text.trim()), isError: false };
}

/** Replaces each `exec` script with the calls that it made, and gives each slow command its final exit status. */
export class CodexCallResolver {
  readonly #calls: RecordedCall[] = [];
  readonly #callsById = new Map<string, RecordedCall>();
  readonly #scriptsByCellId = new Map<string, RecordedCall>();
  readonly #unsettledByKey = new Map<string, Invocation[]>();
  #lastScript?: RecordedCall;
  #hasCommandItems = false;

  addCall(response: ModelResponse, call: ToolCall) {
    const isScript = call.tool === 'exec' && typeof call.args.input === 'string';
    const recorded = { response, call, script: isScript ? { items: [], printedValues: [] } : undefined };
    this.#calls.push(recorded);
    this.#callsById.set(call.id, recorded);
    if (isScript) this.#lastScript = recorded;
  }

  addResult(result: LogEntry, output: ToolOutput, rawOutput: unknown) {
    const recorded = result.kind === 'result' && this.#callsById.get(result.callId);
    if (!recorded) return;
    Object.assign(recorded, { result, output });
    if (recorded.script) {
      recorded.script.printedValues = listPrintedValues(rawOutput);
      const cellId = /^Script running with cell ID (\S+)/.exec(output.text)?.[1];
      if (cellId) this.#scriptsByCellId.set(cellId, recorded);
    }
    const origin =
      recorded.call.tool === 'wait' && this.#scriptsByCellId.get(`${recorded.call.args.cell_id}`);
    if (!origin) return;
    for (const value of listPrintedValues(rawOutput)) {
      const { text, exitCode, sessionId } = parseOutput(value);
      const status = { exit_code: exitCode, session_id: sessionId && Number(sessionId) };
      const tail = text.slice(-OUTPUT_TAIL_LENGTH);
      origin.script?.printedValues.push(
        exitCode === undefined && !sessionId ? tail : JSON.stringify({ ...status, output: tail }),
      );
    }
    if (output.isError) origin.output = output;
  }

  addItem(id: unknown, item: Json) {
    if (item.source === 'user_shell' || item.source === 'unified_exec_interaction') return;
    if (item.command) this.#hasCommandItems = true;
    const recorded = this.#callsById.get(extractText(id));
    if (recorded && !recorded.script) recorded.completion = convertItem(item).completion;
    else this.#lastScript?.script?.items.push(item);
  }

  /** Returns the calls that a script made. The `exec` call itself remains for a failure or a call that is unaccounted for. */
  #expandScript({ call, script, output }: RecordedCall, scriptCalls: ScriptCall[]): Invocation[] {
    let invocations = scriptCalls.flatMap(({ name, args }): Invocation[] => {
      const nestedCall = args && convertCodexCall('', name, args);
      return nestedCall && !['exec_command', 'shell_command', 'apply_patch'].includes(nestedCall.tool)
        ? [{ call: nestedCall }]
        : [];
    });
    const [constantCount, ownByKey] = [
      invocations.length,
      Map.groupBy(invocations.toReversed(), (own) => getMatchKey(own.call)),
    ];
    // A computed call follows the constant call that completed before it.
    let insertionIndex = 0;
    for (const completed of (script?.items ?? []).map(convertItem)) {
      const key = getMatchKey(completed.call);
      const started = ownByKey.get(key)?.pop() ?? this.#unsettledByKey.get(key)?.pop();
      if (started) started.completion = completed.completion;
      else invocations.splice(insertionIndex++, 0, completed);
      if (started) insertionIndex = Math.max(insertionIndex, invocations.indexOf(started) + 1);
    }
    const hasHiddenCalls = constantCount < scriptCalls.length && invocations.length === constantCount;
    const rejectedPatch = PATCH_REJECTION_PATTERN.test(output?.text ?? '') && ownByKey.get('patch')?.pop();
    if (rejectedPatch) rejectedPatch.completion = { text: '', isError: true };
    if (output?.isError) {
      invocations = invocations.filter(({ completion }) => completion);
      const abortedCall = invocations.findLast(({ completion }) => completion?.isAborted);
      if (abortedCall && /^aborted/m.test(output.text)) {
        abortedCall.output = output;
        return invocations;
      }
      if (!rejectedPatch) return [...invocations, { call, output }];
    } else if (hasHiddenCalls || invocations.length === 0) return [...invocations, { call, output }];
    else
      for (const [key, unsettled] of ownByKey)
        if (key !== 'patch' && unsettled.length > 0) this.#unsettledByKey.set(key, unsettled);
    const printedValues = script?.printedValues ?? [];
    const commands = invocations.filter((invocation) => invocation.call.tool === 'bash');
    const [firstCommand] = commands;
    // Without items, output that cannot be divided belongs to the commands as a whole.
    if (
      !this.#hasCommandItems &&
      firstCommand &&
      ![commands.length, invocations.length].includes(printedValues.length)
    ) {
      firstCommand.call.args = { command: commands.map((command) => command.call.args.command).join('\n') };
      invocations = invocations.filter(
        (invocation) => invocation === firstCommand || invocation.call.tool !== 'bash',
      );
    }
    assignOutputs(invocations, printedValues);
    return invocations;
  }

  /** Returns `entries`, with a result for each call that a script made. */
  async resolveCalls(entries: LogEntry[]): Promise<LogEntry[]> {
    // The JavaScript parser is loaded only for a log that needs it.
    const scriptParser = this.#lastScript && (await import('./codex-script.ts'));
    const yieldIfDue = createYieldScheduler();
    const resultsByEntry = new Map<LogEntry, LogEntry[]>();
    const allInvocations: Invocation[] = [];
    for (const { response } of this.#calls) response.calls = [];
    for (const recorded of this.#calls) {
      const { call, script, result, response } = recorded;
      const invocations =
        script && result && scriptParser
          ? this.#expandScript(recorded, scriptParser.listScriptCalls(extractText(call.args.input)))
          : [recorded];
      const results = invocations.flatMap((invocation, index) => {
        // The last result keeps the entry's id and images, since a later entry may refer to it.
        const isLast = index === invocations.length - 1;
        invocation.call.id = isLast ? call.id : `${call.id}.${index}`;
        invocation.result = result && {
          ...result,
          ...(!isLast && { id: `${result.id}.${index}`, images: undefined }),
          callId: invocation.call.id,
          text: invocation.output?.text ?? '',
          isError: invocation.output?.isError ?? false,
        };
        invocation.isNested = script !== undefined;
        response.calls.push(invocation.call);
        allInvocations.push(invocation);
        return invocation.result ?? [];
      });
      if (result) resultsByEntry.set(result, results);
      const yieldPromise = yieldIfDue();
      if (yieldPromise) await yieldPromise;
    }
    settleCommands(allInvocations);
    return entries.flatMap((entry) => resultsByEntry.get(entry) ?? entry);
  }
}

/** An exit status belongs to the call that started the command, not to the `write_stdin` that received it. */
function settleCommands(invocations: Invocation[]) {
  const resultsBySessionId = new Map<string, ResultEntry>();
  const unsettledResults = new Set<ResultEntry>();
  for (const { call, result, output, completion, isNested } of invocations) {
    if (!result) continue;
    if (completion?.isError) result.isError = true;
    // A script can print any text, so only an item or a printed exit code determines its command's outcome.
    if (isNested && call.tool === 'bash') {
      result.isError = completion?.isError ?? Boolean(output?.exitCode);
      if (!completion && output?.exitCode === undefined) unsettledResults.add(result);
    }
    // This last line distinguishes a command that was stopped from a check that failed.
    if (completion?.isAborted && !/^aborted/m.test(result.text))
      result.text = appendText(result.text, 'aborted');
    if (output?.sessionId && call.tool === 'bash') {
      resultsBySessionId.set(output.sessionId, result);
      if (!completion) unsettledResults.add(result);
    }
    const origin = call.tool === 'write_stdin' && resultsBySessionId.get(`${call.args.session_id}`);
    if (!origin || output?.exitCode === undefined) continue;
    origin.text = appendText(origin.text, `[From a later poll]\n${output.text.slice(-OUTPUT_TAIL_LENGTH)}`);
    origin.isError = output.isError;
    result.isError = false;
    unsettledResults.delete(origin);
  }
  for (const result of unsettledResults) result.text = appendText(result.text, NO_EXIT_STATUS_LINE);
}
