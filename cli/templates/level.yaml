# After each change, run `npx --no turn-by-turn verify`.
title: $title
hints:
  - The model sees only `messages`. Append each result with the role `tool` and the id of its call.
# The learner's first code, which must fail a scenario. For a level in one language, delete the other
# from starter, solution and wrongLoops.
starter:
  python: |
    import json


    def run_agent(client, tools, prompt, session):
        messages = session.messages
        messages.append({"role": "user", "content": prompt})
        schemas = [tool.schema for tool in tools.values()]
        while True:
            response = client.chat.completions.create(
                model=session.model,
                messages=messages,
                tools=schemas,
            )
            reply = response.choices[0].message
            messages.append(reply.model_dump(exclude_none=True))
            if not reply.tool_calls:
                return reply.content
            for call in reply.tool_calls:
                tool = tools[call.function.name]
                args = json.loads(call.function.arguments)
                output = tool.run(args)
                # TODO: send output to the model.
  typescript: |
    import type OpenAI from 'openai';
    import type { Session, ToolCall, Tools } from './types.ts';

    export async function runAgent(
      client: OpenAI,
      tools: Tools,
      prompt: string,
      { model, messages }: Session,
    ) {
      messages.push({ role: 'user', content: prompt });
      const schemas = Object.values(tools).map(
        (tool) => tool.schema,
      );
      while (true) {
        const response = await client.chat.completions.create({
          model,
          messages,
          tools: schemas,
        });
        const reply = response.choices[0].message;
        messages.push(reply);
        if (!reply.tool_calls?.length) return reply.content;
        for (const call of reply.tool_calls as ToolCall[]) {
          const tool = tools[call.function.name];
          const args = JSON.parse(call.function.arguments);
          const output = await tool.run(args);
          // TODO: send output to the model.
        }
      }
    }
# Edits of the starter, or the whole code. It must pass every scenario.
solution:
  python:
    - oldText: '# TODO: send output to the model.'
      newText: 'messages.append({"role": "tool", "tool_call_id": call.id, "content": output})'
  typescript:
    - oldText: '// TODO: send output to the model.'
      newText: "messages.push({ role: 'tool', tool_call_id: call.id, content: output });"
# Uncomment the next line to omit the solution from the site.
# publishSolution: false
# Each scenario scripts the model's responses. {a} and {b} become different names at each grading.
scenarios:
  - name: The model reads a file
    prompt: Which host is in {a}.ini?
    files:
      '{a}.ini': host = {b}.example.com
    turns:
      - calls:
          - read: '{a}.ini'
      - say: The host is {b}.example.com.
# Plausible mistakes, as edits of the solution. verify requires each to fail with its message.
wrongLoops:
  - language: python
    edits:
      - oldText: '"role": "tool", "tool_call_id": call.id'
        newText: '"role": "user"'
    message: has no result for
