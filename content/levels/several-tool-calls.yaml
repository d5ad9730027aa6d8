title: "Level 2: several tool calls in one response"
after: one-tool-call
hints:
  - Run every item of `tool_calls`, and append one result for each.
  - Append the reply once, and call the model again only after the last result.
solution:
  python:
    - oldText: |2
                call = calls[0]
                output = run_tool(tools, call)
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})
      newText: |2
                for call in calls:
                    output = run_tool(tools, call)
                    messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})
  typescript:
    - oldText: |2
            const call = calls[0];
            const output = await runTool(tools, call);
            messages.push({ role: 'tool', tool_call_id: call.id, content: output });
      newText: |2
            for (const call of calls) {
              const output = await runTool(tools, call);
              messages.push({ role: 'tool', tool_call_id: call.id, content: output });
            }
scenarios:
  - name: The model reads three files at once
    prompt: Which environment uses {d}?
    files:
      dev.ini: database = {a}
      test.ini: database = {b}
      prod.ini: database = {d}
    turns:
      - calls:
          - read: dev.ini
          - read: test.ini
          - read: prod.ini
      - say: Only prod.ini uses {d}.
  - name: The model mixes tools over two turns
    prompt: Record the version in {a}.txt.
    files:
      VERSION: "{b}"
    turns:
      - calls:
          - read: VERSION
          - bash: git branch --show-current
            output: release-{c}
      - calls:
          - tool: write
            args: { path: "{a}.txt", content: "{b}" }
          - bash: git status --short
            output: "?? {a}.txt"
      - say: I wrote {b} to {a}.txt.
wrongLoops:
  - language: python
    edits:
      - oldText: "            messages.append({\"role\": \"tool\""
        newText: "        messages.append({\"role\": \"tool\""
    message: Request 2 has no result for call_
  - language: typescript
    edits:
      - oldText: "for (const call of calls) {"
        newText: "calls.forEach(async (call) => {"
      - oldText: "content: output });\n    }"
        newText: "content: output });\n    });"
    message: Request 2 has no result for call_
  - language: python
    edits:
      - oldText: "output = run_tool(tools, call)"
        newText: "output = run_tool(tools, calls[0])"
    message: a second time
  - language: typescript
    edits:
      - oldText: "tool_call_id: call.id"
        newText: "tool_call_id: calls[0].id"
    message: does not follow an assistant message
