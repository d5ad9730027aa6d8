import type { ToolCall } from '#machines/types/events.ts';
import {
  asArray,
  asObject,
  createCustomBody,
  createUnrecognizedBody,
  extractText,
  parseTimestamp,
  type Json,
  type LogEntry,
} from '../entry.ts';
import { appendCall, appendText, asCount, createImagePart, joinParts, type EntryList } from './entry-list.ts';
import { filterParts, joinTexts, parseEnding, parseFilePart, parseUsage } from './opencode-fields.ts';
import { convertToolCall } from './tool-calls.ts';

const PART_TYPES = new Set<unknown>(['text', 'reasoning', 'tool']);

const hasCommandFailed = ({ exit, signal, timeout }: Json) => asCount(exit) > 0 || Boolean(signal ?? timeout);

const parseAttachment = ({ mime, data, name }: Json) =>
  extractText(mime).startsWith('image/') ? createImagePart(mime, data) : `[${extractText(name) || 'file'}]`;

/** Parses the flat messages of version 2, whose schema is `session-message` in `@opencode/schema`. */
export class OpenCodeV2Parser {
  readonly #list: EntryList;
  /** The commands that are running in the background, by shell id. */
  readonly #runningCommands = new Map<unknown, { call: ToolCall; result: LogEntry }>();
  /** Whether the latest response ended in tool calls, with no `idle` message after it. */
  #isRunActive = false;

  constructor(list: EntryList) {
    this.#list = list;
  }

  parseMessage(message: Json, line: number) {
    this.#list.setPosition(line, asObject(message.time).created);
    const [type, text] = [extractText(message.type), extractText(message.text)];
    const addAside = (label: string, body: string, isSent = false) =>
      this.#list.addEntry(createCustomBody(label, body, isSent));
    switch (type) {
      case 'user': {
        const attachments = asArray(message.files).map(asObject).map(parseAttachment);
        const queue = this.#isRunActive ? 'steer' : 'prompt';
        return this.#list.addEntry({ kind: 'user', queue, ...joinParts([text, ...attachments]) });
      }
      case 'assistant':
        this.#isRunActive = message.finish === 'tool-calls' && !message.error;
        return this.#addResponse(message, line);
      case 'compaction': {
        const entry =
          message.status === 'completed'
            ? this.#list.addEntry({ kind: 'compaction', summary: extractText(message.summary) })
            : addAside(`${type}: ${extractText(message.status)}`, parseEnding(message).error ?? '');
        return Object.assign(entry, { usage: parseUsage(message, true) });
      }
      case 'synthetic':
        return this.#completeCommand(asObject(message.metadata), text) ?? addAside('context', text, true);
      case 'system':
      case 'skill':
        return addAside(type, text, true);
      case 'shell': {
        const output = extractText(asObject(message.output).output);
        return addAside(`! ${extractText(message.command)}`, output, !asObject(message.metadata).background);
      }
      case 'agent-switched':
        return addAside(`${type}: ${extractText(message.agent)}`, '');
      case 'model-switched':
        return addAside(`${type}: ${extractText(asObject(message.model).id)}`, '');
      case 'location-switched':
        return addAside(type, extractText(asObject(message.location).directory), true);
      case 'idle':
        this.#isRunActive = false;
        return message.error ? addAside('error', extractText(asObject(message.error).message)) : undefined;
      default:
        return this.#list.addEntry(createUnrecognizedBody(type));
    }
  }

  /** Adds the outcome in a background command's notification to the result of the call that started it. */
  #completeCommand(metadata: Json, text: string) {
    const { call, result } = this.#runningCommands.get(metadata.shellID) ?? {};
    if (!call || result?.kind !== 'result') return undefined;
    this.#runningCommands.delete(metadata.shellID);
    Object.assign(call, convertToolCall(call.id, call.tool, call.args));
    result.isError = metadata.state !== 'completed' || hasCommandFailed(metadata);
    result.text = appendText(result.text, text);
    return result;
  }

  #addResponse(message: Json, line: number) {
    const [parts, model] = [asArray(message.content).map(asObject), asObject(message.model)];
    const { created, streamed, completed } = asObject(message.time);
    this.#list.setPosition(line, streamed ?? completed ?? created);
    const entry = this.#list.addResponse({
      text: joinTexts(filterParts(parts, 'text')),
      thinking: joinTexts(filterParts(parts, 'reasoning')),
      model: extractText(model.id) || undefined,
      usage: parseUsage(message, true),
      ...parseEnding(message),
    });
    entry.createdAtMs = parseTimestamp(created);
    for (const { type } of parts)
      if (!PART_TYPES.has(type)) this.#list.addEntry(createUnrecognizedBody(type));
    for (const part of filterParts(parts, 'tool')) appendCall(entry.response, this.#parseCall(part, line));
    return entry;
  }

  /** Returns the call in `part`, and adds its result if it has one. */
  #parseCall({ id, name, state, time }: Json, line: number): ToolCall {
    const { status, input, content, error } = asObject(state);
    const metadata = asObject(asObject(state).metadata);
    const call = convertToolCall(extractText(id), extractText(name), asObject(input));
    if (status !== 'completed' && status !== 'error') return call;
    this.#list.setPosition(line, asObject(time).completed);
    const result = this.#list.addEntry({
      kind: 'result',
      callId: call.id,
      isError: status === 'error' || metadata.error === true || hasCommandFailed(metadata),
      ...joinParts([
        ...asArray(content)
          .map(asObject)
          .map(({ type, text, uri, name: filename }) =>
            type === 'file' ? parseFilePart({ url: uri, filename }) : extractText(text),
          ),
        extractText(asObject(error).message),
      ]),
    });
    if (call.tool !== 'bash' || metadata.status !== 'running') return call;
    // Until its outcome is known, the call is not named `bash`, so that it cannot count as a passing check.
    call.tool = extractText(name);
    this.#runningCommands.set(metadata.shellID, { call, result });
    return call;
  }
}
