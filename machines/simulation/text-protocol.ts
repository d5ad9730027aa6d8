import type { PendingResponse, LoopEnvironment } from './environment.ts';
import { getPrimaryArgument } from '../trace/calls.ts';
import type { ToolCall, ModelResponse } from '../types/events.ts';

/** A pseudo-tool for a response that cannot be parsed, so that the parse error is returned as a tool result. */
const PARSE_ERROR_TOOL = 'unreadable';

const FORMAT_ERROR = 'Format error: end your reply with "Action: tool[input]" or with "Final Answer: text".';

/** Appended to the system prompt if the model has no native tool calling. */
export const FORMAT_INSTRUCTIONS =
  'Reply with a line that starts "Thought:", then a line "Action: tool[input]" and nothing more. ' +
  'You will be sent an "Observation:". When you know the answer, write "Final Answer:" in place of an action.';

function formatResponse({ text, calls }: ModelResponse): string {
  if (calls.length === 0) return `Final Answer: ${text}`;
  return [
    `Thought: ${text}`,
    ...calls.map((call) => `Action: ${call.tool}[${getPrimaryArgument(call)}]`),
  ].join('\n');
}

/** Returns the actions in `text`: an empty array for a final answer, or `undefined` if `text` has neither form. */
function parseActions(text: string): { tool: string; input: string }[] | undefined {
  const actions = [...text.matchAll(/^Action: *([\w-]+)\[(.*)\] *$/gm)].map(([, tool = '', input = '']) => ({
    tool,
    input,
  }));
  return actions.length > 0 || /^Final Answer:/m.test(text) ? actions : undefined;
}

/** Wraps `environment` so that the model produces only text, from which tool calls are parsed. */
export function applyTextProtocol(environment: LoopEnvironment): LoopEnvironment {
  let deferredResponse: PendingResponse | undefined;
  let turnNumber = 0;

  function parseResponse(text: string, { durationMs, response }: PendingResponse): PendingResponse {
    const actions = parseActions(text) ?? [{ tool: PARSE_ERROR_TOOL, input: '' }];
    const calls = actions.map(({ tool, input }, index): ToolCall => {
      const [name = 'input'] = Object.keys(environment.settings.tools.get(tool)?.parameters ?? {});
      const args = tool === PARSE_ERROR_TOOL ? {} : { [name]: input };
      return {
        ...response.calls[index],
        id: `${turnNumber}.${index + 1}`,
        tool,
        args,
        isParsedFromText: true,
      };
    });
    return {
      durationMs,
      response: { ...response, text, calls, stopReason: calls.length > 0 ? 'toolUse' : 'stop' },
    };
  }

  return {
    ...environment,
    settings: {
      ...environment.settings,
      formatUnknownToolError: (name) =>
        name === PARSE_ERROR_TOOL ? FORMAT_ERROR : environment.settings.formatUnknownToolError?.(name),
    },
    generateResponse() {
      turnNumber++;
      const pending = deferredResponse ?? environment.generateResponse();
      const malformedText = deferredResponse ? undefined : pending.response.malformedText;
      // A first attempt that parses needs no retry.
      deferredResponse = malformedText && !parseActions(malformedText) ? pending : undefined;
      const annotated = deferredResponse
        ? { ...pending, response: { ...pending.response, note: undefined } }
        : pending;
      return parseResponse(malformedText ?? formatResponse(pending.response), annotated);
    },
    createToolExecution(call) {
      const execution = environment.createToolExecution(call);
      return {
        ...execution,
        execute() {
          const result = execution.execute();
          return { ...result, text: `Observation: ${result.text}` };
        },
      };
    },
  };
}
