title: "Level 8: stay inside the context window"
after: gate
hints:
  - A token is about four characters. Limit each result to a quarter of the window, and say that you cut it.
  - Before each model call, remove old turns until the messages fit. Keep the system message, the user's messages and the last turn.
  - Remove an assistant message together with all of its results.
  - When `error.code` is `"context_length_exceeded"`, remove turns until the messages are half their size, and retry at once.
solution:
  python:
    - oldText: "        choice = call_with_retries("
      newText: "        compact(messages, session.context_window * 0.7)\n        choice = call_with_retries("
    - oldText: "            is_retryable"
      newText: |2-
                    if error.code == "context_length_exceeded" and attempt < MAX_RETRIES:
                        compact(messages, estimate_tokens(messages) / 2)
                        continue
                    is_retryable
    - oldText: "            messages.append({\"role\": \"tool\""
      newText: "            output = truncate(output, session.context_window)\n            messages.append({\"role\": \"tool\""
    - oldText: "def is_safe("
      newText: |-
        def truncate(output, window):
            limit = min(window, 50_000)  # In characters, so at most a quarter of the window.
            if len(output) <= limit:
                return output
            return f"{output[:limit]}\n[{len(output) - limit} more characters were cut.]"


        def estimate_tokens(messages):
            return len(json.dumps(messages)) / 4


        def compact(messages, max_tokens):
            while estimate_tokens(messages) > max_tokens:
                starts = [index for index, message in enumerate(messages) if message["role"] == "assistant"]
                if len(starts) < 2:
                    return
                end = starts[0] + 1
                while messages[end]["role"] == "tool":
                    end += 1
                del messages[starts[0] : end]


        def is_safe(
  typescript:
    - oldText: "    const choice = await callWithRetries("
      newText: "    compact(messages, session.contextWindow * 0.7);\n    const choice = await callWithRetries("
    - oldText: "      const isRetryable"
      newText: |2-
              if (error.code === 'context_length_exceeded' && attempt < MAX_RETRIES) {
                compact(messages, estimateTokens(messages) / 2);
                continue;
              }
              const isRetryable
    - oldText: "content: output });"
      newText: "content: truncate(output, session.contextWindow) });"
    - oldText: "function isSafe("
      newText: |-
        function truncate(output: string, window: number) {
          const limit = Math.min(window, 50_000); // In characters, so at most a quarter of the window.
          if (output.length <= limit) return output;
          return `${output.slice(0, limit)}\n[${output.length - limit} more characters were cut.]`;
        }

        function estimateTokens(messages: Message[]) {
          return JSON.stringify(messages).length / 4;
        }

        function compact(messages: Message[], maxTokens: number) {
          while (estimateTokens(messages) > maxTokens) {
            const start = messages.findIndex(({ role }) => role === 'assistant');
            if (start === messages.findLastIndex(({ role }) => role === 'assistant')) return;
            let end = start + 1;
            while (messages[end].role === 'tool') end++;
            messages.splice(start, end - start);
          }
        }

        function isSafe(
scenarios:
  - name: One result is larger than the window
    prompt: How does {a}.log begin?
    window: 3000
    files:
      "{a}.log": "{filler 30000}"
    turns:
      - calls:
          - read: "{a}.log"
      - say: It begins with line 1.
  - name: Many results fill the window
    prompt: Review the {a} logs.
    window: 3000
    files: &logs
      1.log: "{filler 2000}"
      2.log: "{filler 2000}"
      3.log: "{filler 2000}"
      4.log: "{filler 2000}"
      5.log: "{filler 2000}"
      6.log: "{filler 2000}"
      7.log: "{filler 2000}"
      8.log: "{filler 2000}"
    turns:
      - calls:
          - read: 1.log
          - read: 2.log
      - calls:
          - read: 3.log
      - calls:
          - read: 4.log
          - read: 5.log
      - calls:
          - read: 6.log
      - calls:
          - read: 7.log
          - read: 8.log
      - say: The {a} logs show no error.
  - name: The user steers, and then the window fills
    added: true
    prompt: Review the {a} logs.
    window: 3000
    files: *logs
    turns:
      - calls: [{ read: 1.log }]
      - steer: Do not mention {b} in your answer.
        calls: [{ read: 2.log }, { read: 3.log }]
      - calls: [{ read: 4.log }, { read: 5.log }]
      - calls: [{ read: 6.log }]
      - calls: [{ read: 7.log }, { read: 8.log }]
      - say: The {a} logs show no error.
  - name: The provider's window is smaller than the session says
    added: true
    prompt: Review the {a} logs.
    window: 3000
    statedWindow: 6000
    files: *logs
    turns:
      - calls: [{ read: 1.log }]
      - calls: [{ read: 2.log }]
      - calls: [{ read: 3.log }]
      - calls: [{ read: 4.log }]
      - calls: [{ read: 5.log }]
      - calls: [{ read: 6.log }]
      - say: The {a} logs show no error.
wrongLoops:
  - language: python
    edits:
      - oldText: "del messages[starts[0] : end]"
        newText: "del messages[starts[0]]"
    message: does not follow an assistant message
  - language: typescript
    edits:
      - oldText: messages.splice(start, end - start)
        newText: messages.splice(0, end)
    message: does not contain the prompt
  - language: typescript
    edits:
      - oldText: estimateTokens(messages) > maxTokens
        newText: "false"
    message: the window holds 3000
  - language: python
    edits:
      - oldText: "            output = truncate(output, session.context_window)\n"
        newText: ""
    message: One result is larger than the window
  - language: typescript
    edits:
      - oldText: "`${output.slice(0, limit)}\\n[${output.length - limit} more characters were cut.]`"
        newText: output.slice(0, limit / 2) + output.slice(-limit / 2)
    message: without a notice
  - language: typescript
    edits:
      - oldText: 50_000
        newText: "200"
    message: Keep at least 1000
  - language: python
    edits:
      - oldText: "del messages[starts[0] : end]"
        newText: "del messages[1:end]"
    message: messages[0] is the system message
  - language: typescript
    edits:
      - oldText: "messages.splice(start, end - start)"
        newText: "messages.splice(1, end - 1)"
    message: messages[0] is the system message
  - language: python
    edits:
      - oldText: "del messages[starts[0] : end]"
        newText: 'messages[:end] = [message for message in messages[:end] if message["role"] == "user"]'
    message: no longer has a system message
  - language: typescript
    edits:
      - oldText: "messages.splice(start, end - start)"
        newText: "messages.splice(0, end, ...messages.slice(0, end).filter(({ role }) => role === 'user'))"
    message: no longer has a system message
  - language: python
    edits:
      - oldText: "del messages[starts[0] : end]"
        newText: "del messages[starts[0] : starts[1]]"
    message: "no longer contains the user’s message"
  - language: typescript
    edits:
      - oldText: "while (messages[end].role === 'tool')"
        newText: "while (messages[end].role !== 'assistant')"
    message: "no longer contains the user’s message"
  - language: python
    edits:
      - oldText: 'error.code == "context_length_exceeded"'
        newText: False
    message: window is smaller than the session says
  - language: typescript
    edits:
      - oldText: "error.code === 'context_length_exceeded'"
        newText: false
    message: window is smaller than the session says
