import { addCommandBeat } from '#machines/command-analysis/command-classification.ts';
import type { Completion, ProviderMessage } from '#machines/provider/types.ts';
import { convertToolSchemas } from '#machines/request/preamble.ts';
import type { AgentDefinition } from '#machines/simulation/environment.ts';
import { EXERCISE_TOOLS } from '#machines/tools/exercise-tools.ts';
import { isSent } from '#machines/trace/token-counter.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { ModelResponse, Usage } from '#machines/types/events.ts';
import { isObject, tryParseJson } from '../../json.ts';
import type { ModelRequest, SessionRecord, Workspace } from './types.ts';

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

/** Arguments that are not a JSON object become `{}`, which the loop's validation rejects. */
export function convertCompletion(
  { text, thinking, calls, stopReason, usage }: Completion & { usage?: Usage },
  turn: number,
): ModelResponse {
  return {
    text,
    thinking: thinking?.text || undefined,
    calls: calls.map(({ name, arguments: json }, index) => {
      const args = tryParseJson(json);
      return addCommandBeat({ id: `${turn}.${index + 1}`, tool: name, args: isObject(args) ? args : {} });
    }),
    stopReason: stopReason === 'length' ? 'length' : calls.length > 0 ? 'toolUse' : 'stop',
    usage: usage?.inputTokens ? usage : undefined,
  };
}

/** Returns the next request. Thinking is repeated only to the model that signed it. */
export function buildRequest(
  { workspace, wireDetails }: SessionRecord,
  trace: Trace,
  modelName: string,
): ModelRequest {
  const getWireId = (callId: string) => {
    const [turn = 0, callNumber = 0] = callId.split('.').map(Number);
    return wireDetails[turn]?.callIds[callNumber - 1] || `call_${turn}_${callNumber}`;
  };
  const messages = trace.messages.filter(isSent).flatMap((message): ProviderMessage[] => {
    const { text } = message;
    if (message.role === 'toolResult')
      return [{ role: 'tool', callId: getWireId(message.call.id), text, isError: message.result.isError }];
    if (message.role !== 'assistant') return [{ role: 'user', text }];
    const { response } = message;
    if (!text.trim() && response.calls.length === 0) return [];
    const event = trace.events[message.eventIndex];
    const isOwnResponse = event?.type === 'assistant_end' && response.model === modelName;
    const calls = response.calls.map(({ id, tool, args }) => ({
      id: getWireId(id),
      name: tool,
      arguments: JSON.stringify(args),
    }));
    return [
      { role: 'assistant', text, calls, thinking: isOwnResponse ? wireDetails[event.turn]?.thinking : undefined },
    ];
  });
  return { messages: [{ role: 'system', text: getSystemPrompt(workspace) }, ...messages], tools: TOOL_SCHEMAS };
}
