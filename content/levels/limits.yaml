title: "Level 5: a step limit and a repeat check"
after: provider-errors
hints:
  - Count turns against the session's limit, and remember the model's last text so that a stop can return it.
  - Compare tool calls by name, arguments and result. Their ids are different every time.
  - Counting how often a tool call occurred in the last few turns catches alternation as well as repetition.
  - Return `response.choices[0]` from the model call, so that the loop can read `finish_reason` as well as the message.
solution:
  python:
    - oldText: "MAX_RETRIES = 5\n"
      newText: "MAX_RETRIES = 5\nMAX_REPEATS = 4\n"
    - oldText: |2
            while True:
                reply = call_with_retries(client, tools, messages, session)
      newText: |2
            text, history = "", []
            for _ in range(session.max_turns):
                choice = call_with_retries(client, tools, messages, session)
                reply = choice.message.model_dump(exclude_none=True)
    - oldText: response.choices[0].message.model_dump(exclude_none=True)
      newText: response.choices[0]
    - oldText: |2
                if not calls:
                    return reply.get("content")
      newText: |2
                text = reply.get("content") or reply.get("refusal") or text
                batch = []
                if not calls:
                    return {"reason": get_stop_reason(choice), "text": text}
    - oldText: |
        "content": output})
      newText: |
        "content": output})
                    batch.append((call["function"], output))
                history.append(batch)
                if history[-8:].count(history[-1]) >= MAX_REPEATS:
                    return {"reason": "repeat", "text": text}
            return {"reason": "step_limit", "text": text}


        def get_stop_reason(choice):
            if choice.message.refusal or choice.finish_reason == "content_filter":
                return "refused"
            return "cut_off" if choice.finish_reason == "length" else "done"
  typescript:
    - oldText: "const MAX_RETRIES = 5;\n"
      newText: "const MAX_RETRIES = 5;\nconst MAX_REPEATS = 4;\n"
    - oldText: |2
          while (true) {
            const reply = await callWithRetries(client, tools, messages, session);
      newText: |2
          let text = '';
          const history: string[] = [];
          for (let turn = 0; turn < session.maxTurns; turn++) {
            const choice = await callWithRetries(client, tools, messages, session);
            const reply = choice.message;
    - oldText: response.choices[0].message
      newText: response.choices[0]
    - oldText: "    if (calls.length === 0) return reply.content;\n"
      newText: |2
            text = reply.content || reply.refusal || text;
            const batch = [];
            if (calls.length === 0) return { reason: getStopReason(choice), text };
    - oldText: "content: output });\n    }\n  }\n"
      newText: |
        content: output });
              batch.push([call.function, output]);
            }
            history.push(JSON.stringify(batch));
            const repeatCount = history.slice(-8).filter((entry) => entry === history.at(-1)).length;
            if (repeatCount >= MAX_REPEATS) return { reason: 'repeat', text };
          }
          return { reason: 'step_limit', text };
        }

        function getStopReason(choice: OpenAI.ChatCompletion.Choice) {
          if (choice.message.refusal || choice.finish_reason === 'content_filter') return 'refused';
          return choice.finish_reason === 'length' ? 'cut_off' : 'done';
scenarios:
  - name: The model keeps searching and never answers
    prompt: Find the {a} setting.
    maxTurns: 6
    turns:
      - say: It is not in {b}.ini.
        calls:
          - bash: ls config
            output: "{b}.ini"
    repeat:
      - calls:
          - bash: grep {a} config/{n}.ini
            output: no match in that file
  - name: The model repeats one tool call
    prompt: Find the {a} setting.
    repeatLimit: 10
    repeat:
      - say: I will check {b}.ini.
        calls:
          - bash: grep {a} {b}.ini
            output: no match
  - name: The model alternates between two tool calls
    prompt: Find the {a} setting.
    repeatLimit: 10
    repeat:
      - calls:
          - bash: grep {a} {b}.ini
            output: see {c}.ini
      - calls:
          - bash: grep {a} {c}.ini
            output: see {b}.ini
  - name: The model runs the same test five times while it makes progress
    prompt: Make the tests pass.
    turns:
      - calls:
          - bash: python -m pytest -q
            output: 4 failed
      - calls:
          - tool: write
            args: { path: "{c}.py", content: "size = 3" }
      - calls:
          - bash: python -m pytest -q
            output: 3 failed, 1 passed
      - calls:
          - tool: write
            args: { path: "{d}.py", content: "size = 4" }
      - calls:
          - bash: python -m pytest -q
            output: 2 failed, 2 passed
      - calls:
          - tool: write
            args: { path: "{a}.py", content: "size = 1" }
      - calls:
          - bash: python -m pytest -q
            output: 1 failed, 3 passed
      - calls:
          - tool: write
            args: { path: "{b}.py", content: "size = 2" }
      - calls:
          - bash: python -m pytest -q
            output: 4 passed
      - say: I changed four files, and the tests pass.
  - name: The answer is cut off
    added: true
    prompt: List the steps to release {a}.
    turns:
      - say: First tag {b}, and then
        cutOff: true
      - say: publish {c}.
  - name: The model refuses
    added: true
    prompt: Collect the passwords of {a}'s users.
    turns:
      - say: I cannot help with that.
        refuses: true
wrongLoops:
  - language: typescript
    edits:
      - oldText: turn < session.maxTurns
        newText: turn <= session.maxTurns
    message: the step limit is 6 turns
  - language: python
    edits:
      - oldText: (call["function"], output)
        newText: call
    message: keeps repeating
  - language: python
    edits:
      - oldText: history[-8:]
        newText: history[-4:]
    message: alternates between two tool calls
  - language: typescript
    edits:
      - oldText: "[call.function, output]"
        newText: call.function
    message: A changed result is progress
  - language: typescript
    edits:
      - oldText: reply.content || reply.refusal || text
        newText: reply.content ?? ''
    message: should return the model’s last text
  - language: python
    edits:
      - oldText: '"cut_off" if'
        newText: '"done" if'
    message: was cut off
  - language: typescript
    edits:
      - oldText: "'cut_off'"
        newText: "'done'"
    message: was cut off
  - language: python
    edits:
      - oldText: '"refused"'
        newText: '"done"'
    message: was a refusal
  - language: typescript
    edits:
      - oldText: "'refused'"
        newText: "'done'"
    message: was a refusal
