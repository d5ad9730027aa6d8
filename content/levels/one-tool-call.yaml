title: "Level 1: call the model and run a tool"
hints:
  - Put the model call in a loop. Return only when the reply has no `tool_calls`, even if it has text.
  - Append the reply to `messages` before its result. The provider rejects a result whose tool call it cannot see.
  - "A result is a message with `role` set to `\"tool\"`, the `tool_call_id`, and the output as `content`. The arguments arrive as a JSON string, so parse them first."
starter:
  python: |
    import json


    def run_agent(client, tools, prompt, session):
        messages = session.messages
        messages.append({"role": "user", "content": prompt})
        reply = call_model(client, tools, messages, session)
        # If reply has "tool_calls", run the tool and go round again.
        # tools[name].run(args) takes a dict and returns text.
        return reply.get("content")


    def call_model(client, tools, messages, session):
        response = client.chat.completions.create(
            model=session.model,
            messages=messages,
            tools=[tool.schema for tool in tools.values()],
        )
        return response.choices[0].message.model_dump(exclude_none=True)
  typescript: |
    import OpenAI from 'openai';
    import type { Message, Session, ToolCall, Tools } from './types.ts';

    export async function runAgent(client: OpenAI, tools: Tools, prompt: string, session: Session) {
      const { messages } = session;
      messages.push({ role: 'user', content: prompt });
      const reply = await callModel(client, tools, messages, session);
      // If reply has tool_calls, run the tool and go round again.
      // await tools[name].run(args) takes an object and returns text.
      return reply.content;
    }

    async function callModel(client: OpenAI, tools: Tools, messages: Message[], session: Session) {
      const response = await client.chat.completions.create({
        model: session.model,
        messages,
        tools: Object.values(tools).map((tool) => tool.schema),
      });
      return response.choices[0].message;
    }
solution:
  python:
    - oldText: |2
            reply = call_model(client, tools, messages, session)
            # If reply has "tool_calls", run the tool and go round again.
            # tools[name].run(args) takes a dict and returns text.
            return reply.get("content")
      newText: |2
            while True:
                reply = call_model(client, tools, messages, session)
                messages.append(reply)
                calls = reply.get("tool_calls") or []
                if not calls:
                    return reply.get("content")
                call = calls[0]
                output = run_tool(tools, call)
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})


        def run_tool(tools, call):
            name = call["function"]["name"]
            args = json.loads(call["function"]["arguments"])
            return tools[name].run(args)
  typescript:
    - oldText: |2
          const reply = await callModel(client, tools, messages, session);
          // If reply has tool_calls, run the tool and go round again.
          // await tools[name].run(args) takes an object and returns text.
          return reply.content;
      newText: |2
          while (true) {
            const reply = await callModel(client, tools, messages, session);
            messages.push(reply);
            const calls = (reply.tool_calls ?? []) as ToolCall[];
            if (calls.length === 0) return reply.content;
            const call = calls[0];
            const output = await runTool(tools, call);
            messages.push({ role: 'tool', tool_call_id: call.id, content: output });
          }
        }

        async function runTool(tools: Tools, call: ToolCall) {
          const { name } = call.function;
          const args = JSON.parse(call.function.arguments);
          return await tools[name].run(args);
scenarios:
  - name: The model answers at once
    prompt: Suggest a name for the new branch.
    turns:
      - say: Call it fix-{a}.
  - name: The model reads a file
    prompt: Which host does {a}.ini point at?
    files:
      "{a}.ini": host = {b}.example.com
    turns:
      - calls:
          - read: "{a}.ini"
      - say: It points at {b}.example.com.
  - name: The model needs several turns
    prompt: Who owns the {a} service?
    files:
      "{b}.txt": "owner: team {c}"
    turns:
      - calls:
          - bash: grep -l {a} *.txt
            output: "{b}.txt"
      - calls:
          - read: "{b}.txt"
      - calls:
          - bash: grep {c} teams.csv
            output: "{c},{d}@example.com"
      - say: Team {c} owns it. Write to {d}@example.com.
  - name: The model sends text beside a tool call
    prompt: Is the {a} test passing?
    turns:
      - say: I will run it first.
        calls:
          - bash: python -m pytest -k {a}
            output: 1 passed
      - say: Yes, the {a} test passes.
wrongLoops:
  - language: python
    edits:
      - oldText: "        messages.append(reply)\n"
        newText: ""
    message: does not follow an assistant message
  - language: typescript
    edits:
      - oldText: "role: 'tool', tool_call_id: call.id"
        newText: "role: 'user'"
    message: Request 2 has no result for call_
  - language: typescript
    edits:
      - oldText: calls.length === 0
        newText: reply.content
    message: that response had a tool call
  - language: python
    edits:
      - oldText: tools[name].run(args)
        newText: '"ok"'
    message: did not run that tool call
  - language: python
    edits:
      - oldText: call["function"]["name"]
        newText: call["name"]
    message: "Line 19 failed: KeyError"
  - language: typescript
    edits:
      - oldText: "  while (true) {\n"
        newText: "  let count = 0; while (count < 1) count *= 2;\n  while (true) {\n"
    message: kept running without returning
