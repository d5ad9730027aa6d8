title: Two more APIs
part: thinking
hints:
  - Write a function that converts one message to a list of blocks, and another that converts one message to a list of items.
  - On Messages, a tool result has the role `user`. If the previous converted message has the same role, extend its content.
  - If a message has `output`, that list is its conversion. Do not also convert its `content` and `tool_calls`.
  - Sort the tools by name on both APIs. On Messages, also add `cache_control` to the request.
starter:
  python: |
    def create_messages_request(messages, tools):
        return {"system": "", "messages": messages, "tools": tools}


    def create_responses_request(messages, tools):
        return {"input": messages, "tools": tools}
  typescript: |
    export function createMessagesRequest(messages, tools) {
      return { system: '', messages, tools };
    }

    export function createResponsesRequest(messages, tools) {
      return { input: messages, tools };
    }
tests:
  messagesBatch: "Messages: all results in one message"
  messagesThinking: "Messages: thinking blocks come back"
  messagesEdgeCases: "Messages: blank text, malformed arguments and no tools"
  messagesCache: "Messages: a cache hit rate of 80%"
  responsesBatch: "Responses: tool calls and results"
  responsesThinking: "Responses: reasoning items come back"
  responsesEdgeCases: "Responses: blank text, malformed arguments and no tools"
  responsesCache: "Responses: a cache hit rate of 80%"
otherSolutions:
  - language: python
    code: |
      import json
      from contextlib import suppress
      from itertools import groupby


      def generate_blocks(message):
          match message:
              case {"output": output}:
                  yield from output
              case {"role": "tool", "tool_call_id": call_id, "content": text}:
                  yield {"type": "tool_result", "tool_use_id": call_id, "content": [{"type": "text", "text": text}]}
              case {"content": text}:
                  if text and not text.isspace():
                      yield {"type": "text", "text": text}
                  for call in message.get("tool_calls", []):
                      args = {}
                      with suppress(ValueError, TypeError):
                          args = {**json.loads(call["function"]["arguments"])}
                      yield {"type": "tool_use", "id": call["id"], "name": call["function"]["name"], "input": args}


      def generate_items(message):
          match message:
              case {"output": output}:
                  yield from output
              case {"role": "tool", "tool_call_id": call_id, "content": text}:
                  yield {"type": "function_call_output", "call_id": call_id, "output": text}
              case {"role": "user" | "assistant" as role, "content": text}:
                  yield {"role": role, "content": text or ""}
                  for call in message.get("tool_calls", []):
                      yield {"type": "function_call", "call_id": call["id"]} | call["function"]


      def get_system_prompt(messages):
          return "\n".join(message["content"] for message in messages if message["role"] == "system") or None


      def get_functions(tools):
          return sorted((tool["function"] for tool in tools), key=json.dumps)


      def create_messages_request(messages, tools):
          pairs = [
              ("assistant" if message["role"] == "assistant" else "user", block)
              for message in messages
              if message["role"] != "system"
              for block in generate_blocks(message)
          ]
          pairs[-1][1]["cache_control"] = {"type": "ephemeral"}
          groups = groupby(pairs, key=lambda pair: pair[0])
          return {
              "system": get_system_prompt(messages),
              "messages": [{"role": role, "content": [block for _, block in group]} for role, group in groups],
              "tools": [{"input_schema": function.pop("parameters")} | function for function in get_functions(tools)],
          }


      def create_responses_request(messages, tools):
          return {
              "instructions": get_system_prompt(messages),
              "input": [item for message in messages for item in generate_items(message)],
              "tools": [function | {"type": "function", "strict": False} for function in get_functions(tools)],
          }
  - language: python
    # Keeps the tools in the order of their first appearance, and lets a user's text have its own message.
    code:
      - oldText: "import json\n"
        newText: "import json\n\nTOOL_INDEXES = {}\n"
      - oldText: 'key=lambda function: function["name"]'
        newText: 'key=lambda function: TOOL_INDEXES.setdefault(function["name"], len(TOOL_INDEXES))'
      - oldText: if converted and converted[-1]["role"] == role
        newText: if converted and converted[-1]["role"] == role and message["role"] != "user"
  - language: typescript
    code: |
      function parseObject(json) {
        try {
          return json.trimStart().startsWith('{') ? JSON.parse(json) : {};
        } catch {
          return {};
        }
      }

      const MESSAGES = {
        text: (role, text) => ({ type: 'text', text }),
        call: (id, call) => ({ type: 'tool_use', id, name: call.name, input: parseObject(call.arguments) }),
        result: (id, content) => ({ type: 'tool_result', tool_use_id: id, content }),
      };
      const RESPONSES = {
        text: (role, content) => ({ role, content }),
        call: (id, call) => ({ type: 'function_call', call_id: id, ...call }),
        result: (id, output) => ({ type: 'function_call_output', call_id: id, output }),
      };

      function* convertMessage(format, { role, content, output, tool_calls = [], tool_call_id }) {
        if (output) return yield* output;
        if (role === 'tool') return yield format.result(tool_call_id, content);
        if (content?.trim()) yield format.text(role, content);
        for (const call of tool_calls) yield format.call(call.id, call.function);
      }

      const getFunctions = (tools) => tools.map((tool) => tool.function).sort((a, b) => b.name.localeCompare(a.name));

      export function createMessagesRequest(messages, tools) {
        const body = { system: [], messages: [] };
        for (const message of messages)
          for (const block of convertMessage(MESSAGES, message)) {
            const role = message.role === 'tool' ? 'user' : message.role;
            if (role === 'system') body.system.push(block);
            else if (body.messages.at(-1)?.role === role) body.messages.at(-1).content.push(block);
            else body.messages.push({ role, content: [block] });
          }
        body.messages.at(-1).content.at(-1).cache_control = { type: 'ephemeral' };
        return { ...body, tools: getFunctions(tools).map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })) };
      }

      export const createResponsesRequest = (messages, tools) => ({
        input: messages.flatMap((message) => [...convertMessage(RESPONSES, message)]),
        tools: getFunctions(tools).map((tool) => ({ ...tool, type: 'function', strict: false })),
      });
  - language: typescript
    # Sends the system prompt as instructions, and lets a user's text have its own message.
    code:
      - oldText: if (previous?.role === role)
        newText: if (previous?.role === role && message.role !== 'user')
      - oldText: "input: messages.flatMap("
        newText: |-
          instructions: messages.filter(({ role }) => role === 'system').map(({ content }) => content).join('\n'),
              input: messages.filter(({ role }) => role !== 'system').flatMap(
wrongLoops:
  - language: python
    message: must all be in the one user message
    edits:
      - oldText: if converted and converted[-1]["role"] == role
        newText: if False
  - language: python
    message: without the thinking block or reasoning item that preceded it
    edits:
      - oldText: message.get("output") or convert_to_blocks
        newText: convert_to_blocks
  - language: python
    message: only up to a cache_control breakpoint
    edits:
      - oldText: '"cache_control": {"type": "ephemeral"},'
        newText: ""
  - language: python
    message: The system prompt differs between your requests
    edits:
      - oldText: .join(system_texts)
        newText: '.join([*system_texts, f"Message count: {len(messages)}"])'
  - language: python
    message: must contain non-whitespace text
    edits:
      - oldText: if text.strip() else
        newText: if text else
  - language: typescript
    message: without the thinking block or reasoning item that preceded it
    edits:
      - oldText: message.output ?? convertToItems
        newText: convertToItems
  - language: typescript
    message: Send the whole list unchanged
    edits:
      - oldText: message.output ?? convertToItems(message)
        newText: "[...(message.output ?? []).filter(({ type }) => type === 'reasoning'), ...convertToItems(message)]"
  - language: typescript
    message: in the same order
    edits:
      - oldText: ".sort((left, right) => (left.name < right.name ? -1 : 1))"
        newText: ""
  - language: typescript
    message: does not have strict set to false
    edits:
      - oldText: "strict: false, "
        newText: ""
