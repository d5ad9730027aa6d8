import type OpenAI from 'openai';
import type { Session, ToolCall, Tools } from './types.ts';

/** The loop for a course that has no level of it. It has no gate and no retries. */
export async function runAgent(client: OpenAI, tools: Tools, prompt: string, { model, messages }: Session) {
  messages.push({ role: 'user', content: prompt });
  while (true) {
    const schemas = Object.values(tools).map(({ schema }) => schema);
    const response = await client.chat.completions.create({ model, messages, tools: schemas });
    const { role, content, tool_calls } = response.choices[0]!.message;
    messages.push({ role, content, tool_calls });
    if (!tool_calls) return;
    for (const { id, function: call } of tool_calls as ToolCall[])
      messages.push({
        role: 'tool',
        tool_call_id: id,
        content: await tools[call.name]!.run(JSON.parse(call.arguments)),
      });
  }
}
