title: "Level 6: steering, follow-ups and abort"
after: limits
hints:
  - Take steering messages after the last result of the batch. A user message between two results breaks the transcript.
  - At a closing answer, look for steering first and then for a follow-up. Return only if there is neither.
  - After an abort, give each remaining tool call a result such as "Aborted" without running it, so that the next prompt finds a valid transcript.
  - Check for an abort before each attempt at a model call, because the user can abort while you wait to retry.
solution:
  python:
    - oldText: "        reply = choice"
      newText: |2-
                if choice is None:
                    return {"reason": "aborted", "text": text}
                reply = choice
    - oldText: |2
                if not calls:
                    return {"reason": get_stop_reason(choice), "text": text}
                for call in calls:
                    output = run_tool(tools, call)
      newText: |2
                for call in calls:
                    output = run_tool(tools, call, session)
    - oldText: "def run_tool(tools, call):"
      newText: "def run_tool(tools, call, session):"
    - oldText: "    if name not in tools:"
      newText: |2-
            if session.is_aborted():
                return "Aborted."
            if name not in tools:
    - oldText: "range(MAX_RETRIES + 1):\n"
      newText: |
        range(MAX_RETRIES + 1):
                if session.is_aborted():
                    return None
    - oldText: "        history.append("
      newText: |2-
                if session.is_aborted():
                    return {"reason": "aborted", "text": text}
                queued = session.take_steering()
                if not calls and not queued:
                    queued = session.take_follow_ups()
                    if not queued:
                        return {"reason": get_stop_reason(choice), "text": text}
                messages.extend({"role": "user", "content": content} for content in queued)
                if queued:
                    history.clear()
                history.append(
  typescript:
    - oldText: "    const reply = choice"
      newText: |2-
            if (!choice) return { reason: 'aborted', text };
            const reply = choice
    - oldText: |2
            if (calls.length === 0) return { reason: getStopReason(choice), text };
            for (const call of calls) {
              const output = await runTool(tools, call);
      newText: |2
            for (const call of calls) {
              const output = await runTool(tools, call, session);
    - oldText: "call: ToolCall) {"
      newText: "call: ToolCall, session: Session) {"
    - oldText: "  if (!Object.hasOwn("
      newText: |2-
          if (session.isAborted()) return 'Aborted.';
          if (!Object.hasOwn(
    - oldText: "attempt++) {\n"
      newText: |
        attempt++) {
            if (session.isAborted()) return undefined;
    - oldText: "    history.push("
      newText: |2-
            if (session.isAborted()) return { reason: 'aborted', text };
            let queued = session.takeSteering();
            if (calls.length === 0 && queued.length === 0) {
              queued = session.takeFollowUps();
              if (queued.length === 0) return { reason: getStopReason(choice), text };
            }
            for (const content of queued) messages.push({ role: 'user', content });
            if (queued.length > 0) history.length = 0;
            history.push(
scenarios:
  - name: The user steers in the middle of a batch
    prompt: Summarize the two notes.
    files:
      one.txt: "{a}"
      two.txt: "{b}"
    turns:
      - calls:
          - read: one.txt
          - read: two.txt
      - steer: Mention {c} as well.
        say: The notes are about {a} and {b}, and neither mentions {c}.
  - name: The user steers during the closing answer
    prompt: Suggest a name.
    turns:
      - say: Call it {a}.
      - steer: "Not {a}, please.\n\nAnd keep it short."
        say: Call it {b}.
  - name: A follow-up waits for the closing answer
    prompt: Check {a}.txt.
    files:
      "{a}.txt": "{b}"
    turns:
      - calls:
          - read: "{a}.txt"
      - say: It contains {b}.
      - followUp: Now copy it to {c}.txt.
        calls:
          - tool: write
            args: { path: "{c}.txt", content: "{b}" }
      - say: I copied it to {c}.txt.
  - name: The user aborts a batch and then prompts again
    prompt: Build and publish {a}.
    turns:
      - calls:
          - bash: make {a}
            output: built {a}
            aborts: true
          - bash: make publish
            output: published
      - prompt: Do not publish. What did you build?
        say: I built {a}, and published nothing.
  - name: The user aborts while the loop waits to retry
    added: true
    prompt: Suggest a name.
    turns:
      - errors:
          - { status: 429, retryAfter: 20, aborts: true }
        say: Call it {a}.
wrongLoops:
  - language: python
    edits:
      - oldText: '"content": output})'
        newText: |-
          "content": output})
                      messages.extend({"role": "user", "content": c} for c in session.take_steering())
    message: Request 2 has no result for call_
  - language: typescript
    edits:
      - oldText: "let queued = session.takeSteering();"
        newText: "let queued = [...session.takeSteering(), ...session.takeFollowUps()];"
    message: contains a follow-up
  - language: typescript
    edits:
      - oldText: const output = await
        newText: "if (session.isAborted()) break;\n      const output = await"
    message: has no result for call_
  - language: python
    edits:
      - oldText: return "Aborted."
        newText: pass
    message: although the user had aborted
  - language: typescript
    edits:
      - oldText: const content of queued
        newText: const content of queued.slice(0, 1)
    message: And keep it short.
  - language: python
    edits:
      - oldText: '"Aborted."'
        newText: '"OK"'
    message: reads as a success
  - language: typescript
    edits:
      - oldText: "'Aborted.'"
        newText: "'OK'"
    message: reads as a success
  - language: python
    edits:
      - oldText: return None
        newText: pass
    message: aborted during the wait
  - language: typescript
    edits:
      - oldText: "if (session.isAborted()) return undefined;"
        newText: ""
    message: aborted during the wait
