/** Designs that differ from the example solutions. */
export const LOOPS = {
  Python: `import json
def run_agent(client, tools, prompt, session):
    history = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": prompt}]
    while True:
        reply = client.chat.completions.create(model="m", messages=history, tools=[t.schema for t in tools.values()]).choices[0]
        if reply.finish_reason == "stop":
            return reply.message.content
        history.append(reply.message)
        for call in reversed(reply.message.tool_calls):
            output = tools[call.function.name].run(json.loads(call.function.arguments))
            history.append({"role": "tool", "tool_call_id": call.id, "content": json.dumps({"output": output})})
`,
  TypeScript: `export async function runAgent(client, tools, prompt: string, session, messages = [{ role: 'user', content: prompt }]) {
  const { choices } = await client.chat.completions.create({ model: 'm', messages, tools: Object.values(tools).map((t) => t.schema) });
  const { message } = choices[0];
  if (!message.tool_calls) return message.content;
  const results = await Promise.all(message.tool_calls.map(async ({ id, function: f }) => ({
    role: 'tool', tool_call_id: id, content: await tools[f.name].run(JSON.parse(f.arguments)),
  })));
  return runAgent(client, tools, prompt, session, [...messages, message, ...results]);
}
`,
};
