import {
  asArray,
  asObject,
  createCustomBody,
  createUnrecognizedBody,
  extractText,
  parseTimestamp,
  type Json,
} from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { appendCall, asCount, EntryList, joinParts } from './entry-list.ts';
import { filterParts, joinTexts, parseEnding, parseFilePart, parseUsage } from './opencode-fields.ts';
import { OpenCodeV2Parser } from './opencode-v2.ts';
import { convertToolCall } from './tool-calls.ts';

const PART_TYPE_PATTERN =
  /^(text|reasoning|tool|file|subtask|retry|compaction|agent|patch|snapshot|step-(start|finish))$/;

class OpenCodeParser implements LogParser {
  readonly #list = new EntryList();
  readonly #version2Parser = new OpenCodeV2Parser(this.#list);

  parseRecord(record: Json, line: number) {
    if ('messages' in record) return true;
    if (typeof record.type === 'string') {
      this.#version2Parser.parseMessage(record, line);
      return true;
    }
    const [info, parts] = [asObject(record.info), asArray(record.parts).map(asObject)];
    const { created, completed } = asObject(info.time);
    this.#list.setPosition(line, completed ?? created);
    if (info.role === 'user') this.#addUserMessage(parts);
    else if (info.role !== 'assistant') return false;
    else if (info.summary === true && !info.error)
      this.#list.addEntry({ kind: 'compaction', summary: joinTexts(filterParts(parts, 'text')) }).usage =
        parseUsage(info);
    else this.#addResponse(info, parts, line);
    for (const { type } of parts)
      if (!PART_TYPE_PATTERN.test(extractText(type))) this.#list.addEntry(createUnrecognizedBody(type));
    return true;
  }

  #addUserMessage(parts: Json[]) {
    const texts = filterParts(parts, 'text');
    const content = joinParts([
      joinTexts(texts.filter(({ synthetic }) => !synthetic)),
      ...filterParts(parts, 'subtask').map(({ prompt }) => extractText(prompt)),
      ...filterParts(parts, 'file').map(parseFilePart),
    ]);
    if (content.text || content.images) this.#list.addEntry({ kind: 'user', queue: 'prompt', ...content });
    const addedText = joinTexts(texts.filter(({ synthetic }) => synthetic));
    if (addedText) this.#list.addEntry(createCustomBody('context', addedText, true));
  }

  #addResponse(info: Json, parts: Json[], line: number) {
    for (const { error } of filterParts(parts, 'retry'))
      this.#list.addEntry(createCustomBody('retry', parseEnding({ error }).error ?? '')).writtenAtMs =
        undefined;
    const entry = this.#list.addResponse({
      text: joinTexts(filterParts(parts, 'text')),
      thinking: joinTexts(filterParts(parts, 'reasoning')),
      model: extractText(info.modelID) || undefined,
      usage: parseUsage(info),
      ...parseEnding(info),
    });
    entry.createdAtMs = parseTimestamp(asObject(info.time).created);
    for (const [index, part] of filterParts(parts, 'tool').entries()) {
      const { input, status, output, error, metadata, time, attachments } = asObject(part.state);
      const call = convertToolCall(extractText(part.callID), extractText(part.tool), asObject(input));
      appendCall(entry.response, call);
      // A message's completion time includes its tool calls.
      if (index === 0) entry.writtenAtMs = parseTimestamp(asObject(time).start) ?? entry.writtenAtMs;
      if (status !== 'completed' && status !== 'error') continue;
      this.#list.setPosition(line, asObject(time).end);
      this.#list.addEntry({
        kind: 'result',
        callId: call.id,
        isError: status === 'error' || asCount(asObject(metadata).exit) > 0,
        ...joinParts([
          extractText(error ?? output),
          ...asArray(attachments).map(asObject).map(parseFilePart),
        ]),
      });
    }
  }

  finish() {
    return { entries: this.#list.entries };
  }
}

export const openCodeAdapter: LogAdapter = {
  agentName: 'OpenCode',
  location: 'opencode session export > session.json',
  recognizesRecord: ({ info, messages, id, time }) =>
    (typeof asObject(info).id === 'string' && Array.isArray(messages)) ||
    // If `messages` precedes `info`, the first message identifies the format.
    (extractText(id ?? asObject(info).id).startsWith('msg_') &&
      'created' in asObject(time ?? asObject(info).time)),
  createParser: () => new OpenCodeParser(),
};
