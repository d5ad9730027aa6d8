import { addCommandBeat } from '#machines/command-analysis/command-classification.ts';
import type { ProviderMessage, Usage } from '#machines/provider/types.ts';
import { convertToolSchemas } from '#machines/request/preamble.ts';
import type { AgentDefinition } from '#machines/simulation/environment.ts';
import { EXERCISE_TOOLS } from '#machines/tools/exercise-tools.ts';
import { isSent } from '#machines/trace/token-counter.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { ModelResponse } from '#machines/types/events.ts';
import { isObject, tryParseJson } from '../../json.ts';
import type { ModelRequest, ModelResponse as Completion } from '../model/types.ts';
import type { SessionRecord, Workspace } from './types.ts';

export const TOOL_SCHEMAS = convertToolSchemas(EXERCISE_TOOLS);

const TEST_COMMANDS = { python: 'python -m unittest', javascript: 'node --test' };

export const getSystemPrompt = ({ language }: Workspace) =>
  "You are a coding agent in the user's project, which is the current directory. Use the tools to inspect files, " +
  'change them and run commands. Read a file before you edit it, and check your changes with ' +
  `\`${TEST_COMMANDS[language]}\`. The shell has no network access. When you have finished, reply without a tool call.`;

export function createAgent(workspace: Workspace): AgentDefinition {
  const text = getSystemPrompt(workspace);
  return {
    getTools: () => EXERCISE_TOOLS,
    getSystemPrompt: () => ({ text, characterCount: text.length + JSON.stringify(TOOL_SCHEMAS).length }),
  };
}

const convertUsage = ({ thinkingTokens, ...usage }: Usage) => ({ ...usage, reasoningTokens: thinkingTokens });

/** Arguments that are not a JSON object become `{}`, which the loop's validation rejects. */
export function convertCompletion(
  { text, thinking, calls, stopReason, usage }: Completion,
  turn: number,
): ModelResponse {
  return {
    text,
    thinking: thinking || undefined,
    calls: calls.map(({ name, arguments: json }, index) => {
      const args = tryParseJson(json);
      return addCommandBeat({ id: `${turn}.${index + 1}`, tool: name, args: isObject(args) ? args : {} });
    }),
    stopReason: stopReason === 'length' ? 'length' : calls.length > 0 ? 'toolUse' : 'stop',
    usage: usage?.inputTokens ? convertUsage(usage) : undefined,
  };
}

/** Returns the next request, which omits failed and empty responses. */
export function buildRequest({ workspace, wireIds }: SessionRecord, trace: Trace): ModelRequest {
  const getWireId = (callId: string) => wireIds[callId] || `call_${callId.replace('.', '_')}`;
  const messages = trace.messages.filter(isSent).flatMap((message): ProviderMessage[] => {
    const { text } = message;
    if (message.role === 'toolResult')
      return [{ role: 'tool', callId: getWireId(message.call.id), text, isError: message.result.isError }];
    if (message.role !== 'assistant') return [{ role: 'user', text }];
    const { response } = message;
    if (!text.trim() && response.calls.length === 0) return [];
    const calls = response.calls.map(({ id, tool, args }) => ({
      id: getWireId(id),
      name: tool,
      arguments: JSON.stringify(args),
    }));
    return [{ role: 'assistant', text, calls }];
  });
  return {
    messages: [{ role: 'system', text: getSystemPrompt(workspace) }, ...messages],
    tools: TOOL_SCHEMAS,
  };
}
