title: "Level 6: steering, follow-ups and abort"
after: limits
hints:
  - Take steering messages after the last result of the batch. A user message between two results breaks the transcript.
  - At a closing answer, look for steering first and then for a follow-up. Return only if there is neither.
  - After an abort, give each remaining tool call a result such as "Aborted" without running it, so that the next prompt finds a valid transcript.
solution:
  python:
    - oldText: |2
                if not calls:
                    return {"reason": "done", "text": text}
                for call in calls:
                    output = run_tool(tools, call)
      newText: |2
                for call in calls:
                    output = "Aborted." if session.is_aborted() else run_tool(tools, call)
    - oldText: "        history.append("
      newText: |2-
                if session.is_aborted():
                    return {"reason": "aborted", "text": text}
                queued = session.take_steering()
                if not calls and not queued:
                    queued = session.take_follow_ups()
                    if not queued:
                        return {"reason": "done", "text": text}
                messages.extend({"role": "user", "content": content} for content in queued)
                if queued:
                    history.clear()
                history.append(
  typescript:
    - oldText: |2
            if (calls.length === 0) return { reason: 'done', text };
            for (const call of calls) {
              const output = await runTool(tools, call);
      newText: |2
            for (const call of calls) {
              const output = session.isAborted() ? 'Aborted.' : await runTool(tools, call);
    - oldText: "    history.push("
      newText: |2-
            if (session.isAborted()) return { reason: 'aborted', text };
            let queued = session.takeSteering();
            if (calls.length === 0 && queued.length === 0) {
              queued = session.takeFollowUps();
              if (queued.length === 0) return { reason: 'done', text };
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
      - oldText: "const output = session.isAborted() ? 'Aborted.' : await"
        newText: "if (session.isAborted()) break;\n      const output = await"
    message: has no result for call_
  - language: python
    edits:
      - oldText: '"Aborted." if session.is_aborted() else '
        newText: ""
    message: although the user had aborted
  - language: typescript
    edits:
      - oldText: const content of queued
        newText: const content of queued.slice(0, 1)
    message: And keep it short.
