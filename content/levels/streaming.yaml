title: Assemble a stream
part: streaming
hints:
  - Start with the text. Append each `delta.content` that is not empty, and pass it to the callback at once.
  - Keep the tool calls in a map by `index`. Create an entry at its first fragment, and append `arguments` from every fragment.
  - Read to the end of the stream, because `usage` comes after the finish reason, in a chunk that has no choices.
  - After the loop, a missing finish reason means that the stream was dropped. Check for an abort inside the loop.
starter:
  python: |
    def assemble_reply(stream, on_text, is_aborted):
        for chunk in stream:
            print(chunk)
        return {
            "content": "",
            "tool_calls": [],
            "finish_reason": None,
            "usage": None,
        }
  typescript: |
    export async function assembleReply(stream, onText, isAborted) {
      const reply = { content: '', tool_calls: [], finish_reason: null, usage: null };
      for await (const chunk of stream) {
        console.log(JSON.stringify(chunk));
      }
      return reply;
    }
tests:
  text: Text, shown as it arrives
  calls: Three tool calls
  interleaved: Interleaved tool calls
  absentFields: A server that omits empty fields
  nullFields: A server that sends null fields
  oneChunk: A server that sends everything in one chunk
  cutOff: A tool call that reaches the output limit
  reset: The connection is reset inside a tool call
  end: The stream ends inside a tool call
  abort: The user aborts
otherSolutions:
  - language: python
    code: |
      from itertools import groupby


      def merge_fragments(fragments):
          first = fragments[0]
          arguments = "".join(fragment["function"].get("arguments") or "" for fragment in fragments)
          return {"id": first["id"], "type": "function", "function": first["function"] | {"arguments": arguments}}


      def assemble_reply(stream, on_text, is_aborted):
          choices, usage = [], None
          with stream:
              for chunk in stream:
                  usage = chunk.get("usage")
                  for choice in chunk["choices"]:
                      choices.append(choice)
                      on_text(choice["delta"].get("content") or "")
                  if is_aborted():
                      return None
          if not choices or not choices[-1].get("finish_reason"):
              return None
          fragments = [fragment for choice in choices for fragment in choice["delta"].get("tool_calls") or []]
          groups = groupby(sorted(fragments, key=lambda item: item["index"]), key=lambda item: item["index"])
          return {
              "content": "".join(choice["delta"].get("content") or "" for choice in choices) or None,
              "tool_calls": [merge_fragments(list(group)) for _, group in groups] or None,
              "finish_reason": choices[-1]["finish_reason"],
              "usage": usage,
          }
  - language: python
    code: |
      def merge_delta(target, delta):
          for key, value in delta.items():
              if key == "tool_calls":
                  for fragment in value or []:
                      calls = target.setdefault(key, [])
                      calls.extend({} for _ in range(len(calls), fragment["index"] + 1))
                      merge_delta(calls[fragment["index"]], fragment)
              elif isinstance(value, dict):
                  merge_delta(target.setdefault(key, {}), value)
              elif isinstance(value, str):
                  target[key] = target.get(key, "") + value


      def assemble_reply(stream, on_text, is_aborted):
          reply = {}
          while not is_aborted():
              chunk = next(stream, None)
              if chunk is None:
                  return reply if "finish_reason" in reply else None
              reply["usage"] = chunk.get("usage")
              for choice in chunk["choices"]:
                  merge_delta(reply, choice["delta"] | {"finish_reason": choice.get("finish_reason")})
                  on_text(choice["delta"].get("content") or "")
          stream.close()
  - language: typescript
    code: |
      export async function assembleReply(stream, onText, isAborted) {
        const choices = [];
        let usage;
        try {
          for await (const chunk of stream) {
            usage = chunk.usage;
            choices.push(...chunk.choices);
            onText(chunk.choices[0]?.delta.content ?? '');
            if (isAborted()) return;
          }
        } catch {
          return;
        }
        const finish_reason = choices.at(-1)?.finish_reason;
        if (!finish_reason) return;
        const fragments = choices.flatMap(({ delta }) => delta.tool_calls ?? []);
        const joinArguments = (index) =>
          fragments.map((fragment) => (fragment.index === index ? fragment.function.arguments : '')).join('');
        const tool_calls = fragments
          .filter(({ id }) => id)
          .map(({ index, ...call }) => ({ ...call, function: { ...call.function, arguments: joinArguments(index) } }));
        return { content: choices.map(({ delta }) => delta.content).join(''), tool_calls, finish_reason, usage };
      }
  - language: typescript
    code: |
      function mergeDelta(target, delta) {
        for (const [key, value] of Object.entries(delta)) {
          if (key === 'tool_calls') for (const item of value ?? []) mergeDelta(((target[key] ??= [])[item.index] ??= {}), item);
          else if (typeof value === 'string') target[key] = (target[key] ?? '') + value;
          else if (value instanceof Object) mergeDelta((target[key] ??= {}), value);
        }
      }

      export async function assembleReply(stream, onText, isAborted) {
        const [iterator, reply] = [stream[Symbol.asyncIterator](), {}];
        while (!isAborted()) {
          const { done, value: chunk } = await iterator.next();
          if (done) return reply.finish_reason ? reply : null;
          reply.usage = chunk.usage;
          for (const { delta, finish_reason } of chunk.choices) {
            mergeDelta(reply, { ...delta, finish_reason });
            if (delta.content) onText(delta.content);
          }
        }
        stream.controller.abort();
        return null;
      }
wrongLoops:
  - language: python
    message: Concatenate the fragments that have the same index
    edits:
      - oldText: setdefault(fragment["index"], empty_call)
        newText: setdefault(len(tool_calls) - (not fragment.get("id")), empty_call)
  - language: python
    message: whose list of choices is empty
    edits:
      - oldText: "        if not chunk[\"choices\"]:\n            continue\n"
        newText: ""
  - language: python
    message: complete only if a chunk has a finish reason
    edits:
      - oldText: "    if not finish_reason:\n        return None\n"
        newText: ""
  - language: python
    message: the stream is still open
    edits:
      - oldText: "            stream.close()\n"
        newText: ""
  - language: python
    message: before you read the next chunk
    edits:
      - oldText: "chunk in stream:"
        newText: "chunk in list(stream):"
  - language: typescript
    message: Only the first fragment of a tool call has its id
    edits:
      - oldText: call.id ||=
        newText: call.id =
  - language: typescript
    message: in a later chunk that has no choices
    edits:
      - oldText: "    if (choice.delta.content) {"
        newText: "    if (finishReason) break;\n    if (choice.delta.content) {"
  - language: typescript
    message: complete only if a chunk has a finish reason
    edits:
      - oldText: if (!finishReason) return null;
        newText: finishReason ??= 'stop';
  - language: typescript
    message: your code kept reading
    edits:
      - oldText: if (isAborted()) return null;
        newText: ""
      - oldText: if (!finishReason)
        newText: if (!finishReason || isAborted())
