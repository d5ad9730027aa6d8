import type { Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import { asArray, asNonNegativeNumber, asObject, extractText, type Json } from '../entry.ts';
import { asCount, createImagePart, joinParts } from './entry-list.ts';

/** The types of records that hold no message, tool call or result of the conversation. */
export const METADATA_TYPES = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route
  api-request-shape atis-latch attribution-snapshot auth_status bridge-session call-started
  content-replacement control_request control_response custom-title file-history-delta file-history-snapshot
  fork-context-ref frame-link isolation-latch last-prompt mode permission-mode pr-link progress
  prompt_suggestion rate_limit_event relocated speculation-accept stream_event summary tag task-summary
  tool_progress tool_use_summary tools-used worktree-state`.split(/\s+/),
);

export const toBlocks = (content: unknown): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).map(asObject);

export const parseBlocks = (blocks: Json[]) =>
  joinParts(
    blocks.map(({ type, text, source }) => {
      if (type === 'image') return createImagePart(asObject(source).media_type, asObject(source).data);
      return type === 'text' ? extractText(text) : `[${extractText(type)}]`;
    }),
  );

/** Returns the content of the first `<tag>` element in `text`, or '' if there is none. */
export function extractElement(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  const end = start === -1 ? -1 : text.indexOf(`</${tag}>`, start);
  return end === -1 ? '' : text.slice(start + tag.length + 2, end).trim();
}

export function parseUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const cacheReadTokens = asNonNegativeNumber(usage.cache_read_input_tokens);
  const cacheWriteTokens = asNonNegativeNumber(usage.cache_creation_input_tokens);
  const inputTokens = asCount(usage.input_tokens) + asCount(cacheReadTokens) + asCount(cacheWriteTokens);
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: asCount(usage.output_tokens) };
}

/** Adds to `usage` the advisor's `iterations`, which the top-level counts of a response exclude. */
export function addAdvisorUsage(usage: Usage, iterations: unknown): Usage {
  const total = { ...usage };
  for (const iteration of asArray(iterations).map(asObject)) {
    const addition = iteration.type === 'advisor_message' && parseUsage(iteration);
    if (!addition) continue;
    for (const field of ['inputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'outputTokens'] as const)
      if (addition[field]) total[field] = (total[field] ?? 0) + addition[field];
  }
  return total;
}
