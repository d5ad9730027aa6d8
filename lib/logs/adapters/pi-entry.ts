import type { ImageContent, ToolArguments, Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import {
  asArray,
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  extractText,
  IMAGE_TYPE_PATTERN,
  parseTimestamp,
  type EntryBody,
  type Json,
  type LogEntry,
} from '../entry.ts';

const STOP_REASONS = ['stop', 'toolUse', 'length', 'error', 'aborted'] as const;
/** The playground's logs record how each message was sent. Pi's do not. */
const QUEUES = ['prompt', 'steer', 'followUp'] as const;

function parseContent(content: unknown) {
  const blocks: Json[] =
    typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).map(asObject);
  const filterBlocks = (type: string): Json[] => blocks.filter((block) => block.type === type);
  const [texts, placeholders]: [string[], string[]] = [[], []];
  let images: ImageContent[] | undefined;
  for (const block of blocks) {
    const type = extractText(block.type);
    if (type === 'text') texts.push(extractText(block.text));
    else if (type === 'image' && IMAGE_TYPE_PATTERN.test(extractText(block.mimeType)))
      (images ??= []).push({ mimeType: extractText(block.mimeType), data: extractText(block.data) });
    else if (type !== 'thinking' && type !== 'toolCall') placeholders.push(`[${type}]`);
  }
  return { text: [...texts, ...placeholders].join('\n'), images, filterBlocks };
}

function parseUsage(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  const getTokenCount = (key: string) => asNonNegativeNumber(value[key]) ?? 0;
  return {
    inputTokens: getTokenCount('input') + getTokenCount('cacheRead') + getTokenCount('cacheWrite'),
    cacheReadTokens: getTokenCount('cacheRead'),
    cacheWriteTokens: getTokenCount('cacheWrite'),
    outputTokens: getTokenCount('output'),
    cost: asNonNegativeNumber(asObject(value.cost).total),
  };
}

/** Pi's example `subagent` extension records usage only in `details`, for each task. */
function sumTaskUsage({ details }: Json): Json | undefined {
  const usages = asArray(asObject(details).results).map((result) => asObject(asObject(result).usage));
  if (usages.length === 0) return undefined;
  const sumField = (key: string) =>
    usages.reduce((sum, usage) => sum + (asNonNegativeNumber(usage[key]) ?? 0), 0);
  const tokenCounts = ['input', 'output', 'cacheRead', 'cacheWrite'].map((key) => [key, sumField(key)]);
  return { ...Object.fromEntries(tokenCounts), cost: { total: sumField('cost') } };
}

/** Formats the fields of an entry that has no view of its own. */
function formatUnknownFields({ type, id, parentId, timestamp, role, ...fields }: Json): string {
  return Object.entries(fields)
    .map(
      ([key, value]) => `${key}: ${typeof value === 'string' ? extractText(value) : JSON.stringify(value)}`,
    )
    .join('\n');
}

/** Matches the entry types, and the events of `pi --mode json`, that cannot hold a call or a message. */
const METADATA_TYPE_PATTERN =
  /^(custom|label|session_info\w*|thinking_level_changed|(auto_|summarization_)?(retry|compaction)_\w+)$/;

function createFallbackBody(type: string, json: Json): EntryBody & Pick<LogEntry, 'unrecognizedType'> {
  const unrecognizedType = METADATA_TYPE_PATTERN.test(type) ? undefined : type;
  return { ...createCustomBody(type, formatUnknownFields(json)), unrecognizedType };
}

function parseMessageBody(message: Json): EntryBody {
  const { text, images, filterBlocks } = parseContent(message.content);
  switch (message.role) {
    case 'user':
      return { kind: 'user', text, images, queue: QUEUES.find((queue) => queue === message.queue) };
    case 'assistant': {
      const calls = filterBlocks('toolCall').map((call) => ({
        id: extractText(call.id),
        tool: extractText(call.name) || '?',
        args: asObject(call.arguments) as ToolArguments,
      }));
      const stopReason =
        STOP_REASONS.find((known) => known === message.stopReason) ?? (calls.length > 0 ? 'toolUse' : 'stop');
      const thinking = filterBlocks('thinking')
        .map((block) => extractText(block.thinking))
        .join('\n');
      return {
        kind: 'assistant',
        response: {
          text,
          thinking,
          calls,
          stopReason,
          error: extractText(message.errorMessage),
          model: extractText(message.model) || undefined,
          usage: parseUsage(message.usage),
        },
      };
    }
    case 'toolResult':
      return {
        kind: 'result',
        callId: extractText(message.toolCallId),
        text,
        images,
        isError: message.isError === true,
        durationMs: asNonNegativeNumber(message.durationMs),
      };
    case 'system': {
      const sections = Object.entries(asObject(message.sections)).map(
        ([name, part]): [string, string | null] => [name, part === null ? null : extractText(part)],
      );
      const getToolParts = (key: string, isAdded: boolean) =>
        asArray(message[key]).map((tool): [string, string | null] => [
          `tool ${extractText(asObject(tool).name)}`,
          isAdded ? JSON.stringify(tool) : null,
        ]);
      return {
        kind: 'system',
        parts: [
          [text, text],
          ...sections,
          ...getToolParts('toolsRemoved', false),
          ...getToolParts('toolsAdded', true),
        ],
      };
    }
    case 'bashExecution': {
      const exitCodeLine = asNonNegativeNumber(message.exitCode)
        ? `\nexit ${asNonNegativeNumber(message.exitCode)}`
        : '';
      return createCustomBody(
        `! ${extractText(message.command)}`,
        extractText(message.output) + exitCodeLine,
        message.excludeFromContext !== true,
      );
    }
    case 'custom':
    case 'hookMessage':
      return createCustomBody(`custom: ${extractText(message.customType)}`, text, true);
    default:
      return createFallbackBody(extractText(message.role) || 'message', message);
  }
}

function parseEntryBody(json: Json): EntryBody {
  const type = extractText(json.type);
  switch (type) {
    case 'message':
      return parseMessageBody(asObject(json.message));
    case 'compaction': {
      const index = asNonNegativeNumber(json.firstKeptEntryIndex);
      return {
        kind: 'compaction',
        summary: extractText(json.summary),
        firstKeptId: index === undefined ? extractText(json.firstKeptEntryId) : `#${index}`,
      };
    }
    case 'branch_summary':
      return createCustomBody(type, extractText(json.summary), true);
    case 'custom_message':
      return parseMessageBody({ ...json, role: 'custom' });
    case 'context_edit': {
      const replacement = isObject(json.replacement) ? json.replacement.content : json.replacement;
      const text = replacement === null ? null : parseContent(replacement).text;
      return {
        kind: 'aside',
        label: type,
        text: text ?? '',
        isSent: false,
        edit: { targetId: extractText(json.targetId), text },
      };
    }
    case 'model_change':
      return createCustomBody(`${type}: ${extractText(json.provider)}/${extractText(json.modelId)}`, '');
    case 'thinking_level_change':
      return createCustomBody(`${type}: ${extractText(json.thinkingLevel)}`, '');
    case 'usage':
      return { kind: 'silent' };
    default:
      return createFallbackBody(type, json);
  }
}

export function parseLogEntry(json: Json, line: number): LogEntry {
  const message = asObject(json.message);
  const isSubagentUsage = json.kind === 'subagent' || message.toolName === 'subagent';
  const usage = parseUsage(
    message.usage ?? json.usage ?? (isSubagentUsage ? sumTaskUsage(message) : undefined),
  );
  return {
    line,
    id: typeof json.id === 'string' ? json.id : undefined,
    parentId: typeof json.parentId === 'string' || json.parentId === null ? json.parentId : undefined,
    writtenAtMs: parseTimestamp(json.timestamp),
    createdAtMs: parseTimestamp(message.timestamp),
    usage: isSubagentUsage ? undefined : usage,
    subagentUsage: isSubagentUsage ? usage : undefined,
    ...parseEntryBody(json),
  };
}
