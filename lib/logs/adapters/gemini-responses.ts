import { NO_EXIT_STATUS_LINE } from '#machines/trace/checks.ts';
import type { Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import { asArray, asNonNegativeNumber, asObject, extractText, type Json, type LogEntry } from '../entry.ts';
import { appendCall, appendText, asCount, createImagePart, joinParts, type EntryList } from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

/** A command that fails, is killed or times out still has the status `success`. */
const FAILURE_TRAILER_PATTERN = /^(Exit Code: -?[1-9]\d*|Signal: (SIG[A-Z]+|[1-9]\d*))$/m;
const TIMEOUT_PATTERN = /^Command was automatically cancelled/m;
const BACKGROUND_START_PATTERN = /^Command (?:is running in|moved to) background\W+PID: (\d+)/m;
/** A line of the result of `list_background_processes`, which has a background command's exit status. */
const PROCESS_EXIT_PATTERN = /^- \[PID (\d+)\] EXITED: .*` \(Exit Code: (-?\d+)\)$/gm;
const POLL_TOOLS = new Set<unknown>(['read_background_output', 'list_background_processes']);

/** The results of the background commands that have no exit status yet, by process id. */
export type RunningCommands = Map<string, Extract<LogEntry, { kind: 'result' }>>;

function parsePart(part: unknown) {
  if (!isObject(part)) return extractText(part);
  if (isObject(part.inlineData)) return createImagePart(part.inlineData.mimeType, part.inlineData.data);
  const { output, error } = asObject(asObject(part.functionResponse).response);
  return extractText(part.text ?? error ?? output);
}

export const parseContent = (content: unknown) => joinParts([content].flat().map(parsePart));

function parseUsage(tokens: unknown): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  return {
    inputTokens: asCount(tokens.input),
    cacheReadTokens: asNonNegativeNumber(tokens.cached),
    outputTokens: asCount(tokens.output) + asCount(tokens.thoughts),
    reasoningTokens: asNonNegativeNumber(tokens.thoughts),
  };
}

function settleCommands(runningCommands: RunningCommands, processList: string) {
  for (const [, processId = '', exitCode] of processList.matchAll(PROCESS_EXIT_PATTERN)) {
    const result = runningCommands.get(processId);
    if (!result) continue;
    result.text = result.text.replace(NO_EXIT_STATUS_LINE, `[From a later poll]\nExit Code: ${exitCode}`);
    result.isError = exitCode !== '0';
  }
}

export function addModelMessage(
  list: EntryList,
  message: Json,
  line: number,
  runningCommands: RunningCommands,
) {
  const thoughts = asArray(message.thoughts).map(asObject);
  const { response } = list.addResponse({
    text: parseContent(message.content).text,
    thinking: thoughts
      .map(({ subject, description }) => `${extractText(subject)}\n${extractText(description)}`)
      .join('\n'),
    model: extractText(message.model) || undefined,
    usage: parseUsage(message.tokens),
  });
  for (const { id, name, args, status, result, timestamp } of asArray(message.toolCalls).map(asObject)) {
    const call = convertToolCall(extractText(id), extractText(name), asObject(args));
    if (POLL_TOOLS.has(name)) call.isPoll = true;
    appendCall(response, call);
    if (result === undefined || result === null) continue;
    const content = parseContent(result);
    const shellOutput = call.tool === 'bash' ? content.text : '';
    const [header, trailer] = [shellOutput.slice(0, 100), shellOutput.slice(-300)];
    const isError =
      status !== 'success' || TIMEOUT_PATTERN.test(header) || FAILURE_TRAILER_PATTERN.test(trailer);
    list.setPosition(line, timestamp);
    const entry = list.addEntry({ kind: 'result', callId: call.id, isError, ...content });
    const processId = BACKGROUND_START_PATTERN.exec(header)?.[1];
    if (processId && entry.kind === 'result') {
      entry.text = appendText(entry.text, NO_EXIT_STATUS_LINE);
      runningCommands.set(processId, entry);
    }
    if (name === 'list_background_processes') settleCommands(runningCommands, content.text);
  }
}
