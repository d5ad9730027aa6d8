title: "Level 3: errors as observations"
after: several-tool-calls
hints:
  - "Three things can fail: looking up the tool, parsing the arguments, and running the tool. Each still needs a result."
  - Catch the exception around one tool call, not around the batch, and send its message as that call's result.
  - A response that was cut off has incomplete JSON in its arguments, so the same code handles it.
  - When the arguments do not parse, set the tool call's `arguments` to `"{}"`. The reply in the transcript is the same object, so it changes too.
solution:
  python:
    - oldText: |2
            args = json.loads(call["function"]["arguments"])
            return tools[name].run(args)
      newText: |2
            try:
                args = json.loads(call["function"]["arguments"])
            except ValueError as error:
                call["function"]["arguments"] = "{}"  # Local servers reject a transcript with invalid JSON.
                return f"The arguments are not JSON: {error}"
            if name not in tools:
                return f"Error: there is no tool {name}. The tools are {', '.join(tools)}."
            try:
                return tools[name].run(args)
            except Exception as error:
                return f"Error: {error}"
  typescript:
    - oldText: |2
          const args = JSON.parse(call.function.arguments);
          return await tools[name].run(args);
      newText: |2
          let args;
          try {
            args = JSON.parse(call.function.arguments);
          } catch (error) {
            call.function.arguments = '{}'; // Local servers reject a transcript with invalid JSON.
            return `The arguments are not JSON: ${error}`;
          }
          if (!Object.hasOwn(tools, name)) {
            return `Error: there is no tool ${name}. The tools are ${Object.keys(tools).join(', ')}.`;
          }
          try {
            return await tools[name].run(args);
          } catch (error) {
            return String(error);
          }
scenarios:
  - name: The model names a tool that does not exist
    prompt: What is in {a}.txt?
    files:
      "{a}.txt": "{b}"
    turns:
      - calls:
          - tool: open_file
            args: { path: "{a}.txt" }
      - calls:
          - read: "{a}.txt"
      - say: It contains {b}.
  - name: The arguments are not JSON
    prompt: Read {a}.txt.
    files:
      "{a}.txt": "{b}"
    turns:
      - calls:
          - tool: read
            rawArguments: "{path: '{a}.txt'}"
      - calls:
          - read: "{a}.txt"
      - say: It contains {b}.
  - name: One tool of a batch throws
    prompt: Compare {a}.txt with {b}.txt.
    files:
      "{b}.txt": "{c}"
    turns:
      - calls:
          - read: "{a}.txt"
          - read: "{b}.txt"
      - say: I cannot compare them, because {a}.txt does not exist.
  - name: A response is cut off in the middle of a tool call
    prompt: Write a short note about {a}.
    turns:
      - cutOff: true
        calls:
          - tool: write
            rawArguments: '{"path": "note.md", "content": "The {a} project began wh'
      - calls:
          - tool: write
            args: { path: note.md, content: "{a} is a project." }
      - say: I wrote note.md.
  - name: A local server rejects a transcript with arguments that are not JSON
    added: true
    prompt: Read {a}.txt.
    parsesArguments: true
    files:
      "{a}.txt": "{b}"
    turns:
      - calls:
          - tool: read
            rawArguments: '{"path": "{a}.txt"'
      - calls:
          - read: "{a}.txt"
      - say: It contains {b}.
wrongLoops:
  - language: python
    edits:
      - oldText: 'f"Error: {error}"'
        newText: '""'
    message: is empty
  - language: python
    edits:
      - oldText: 'f"Error: {error}"'
        newText: '"Something went wrong."'
    message: should contain the tool’s output
  - language: typescript
    edits:
      - oldText: return await tools
        newText: return tools
    message: "failed: Error: ENOENT"
  - language: typescript
    edits:
      - oldText: "return `The arguments are not JSON: ${error}`;"
        newText: args = {};
    message: which the last response did not ask for
  - language: python
    edits:
      - oldText: |-
          f"Error: there is no tool {name}. The tools are {', '.join(tools)}."
        newText: '"Error"'
    message: Name the unknown tool
  - language: python
    edits:
      - oldText: 'f"The arguments are not JSON: {error}"'
        newText: '"Success"'
    message: reads as a success
  - language: typescript
    edits:
      - oldText: "`The arguments are not JSON: ${error}`"
        newText: "'Success'"
    message: reads as a success
  - language: python
    edits:
      - oldText: 'call["function"]["arguments"] = "{}"'
        newText: ""
    message: resends the arguments
  - language: typescript
    edits:
      - oldText: "call.function.arguments = '{}';"
        newText: ""
    message: resends the arguments
