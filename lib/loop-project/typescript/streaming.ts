import type OpenAI from 'openai';

type Chunk = OpenAI.ChatCompletionChunk;
type ToolCall = OpenAI.ChatCompletionMessageFunctionToolCall;

/** Fragments of several tool calls can interleave, and only the first fragment of each has an id. */
function appendFragment(toolCalls: ToolCall[], fragment: OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall) {
  const emptyCall: ToolCall = { id: '', type: 'function', function: { name: '', arguments: '' } };
  const call = (toolCalls[fragment.index] ??= emptyCall);
  call.id ||= fragment.id ?? '';
  call.function.name ||= fragment.function?.name ?? '';
  call.function.arguments += fragment.function?.arguments ?? '';
}

/** Returns the reply in a Chat Completions `stream`, or null if it is aborted or has no finish_reason. */
export async function assembleReply(
  stream: AsyncIterable<Chunk>,
  onText: (text: string) => void,
  isAborted: () => boolean,
) {
  const toolCalls: ToolCall[] = [];
  let content = '';
  let finishReason: Chunk['choices'][number]['finish_reason'] = null;
  let usage: Chunk['usage'];
  for await (const chunk of stream) {
    // Leaving the loop closes the stream.
    if (isAborted()) return null;
    usage = chunk.usage ?? usage;
    const choice = chunk.choices[0];
    if (!choice) continue;
    finishReason = choice.finish_reason ?? finishReason;
    if (choice.delta.content) {
      content += choice.delta.content;
      onText(choice.delta.content);
    }
    for (const fragment of choice.delta.tool_calls ?? []) appendFragment(toolCalls, fragment);
  }
  if (!finishReason) return null;
  return { content, tool_calls: toolCalls.filter(Boolean), finish_reason: finishReason, usage };
}
