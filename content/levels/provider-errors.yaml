title: "Level 4: provider errors"
after: tool-errors
hints:
  - "Retry the model call, not the turn. In Python, catch `openai.APIStatusError` and read `error.status_code`. In TypeScript, test for `OpenAI.APIError` and read `error.status`."
  - "The header is `error.response.headers.get(\"retry-after\")` in Python and `error.headers.get('retry-after')` in TypeScript. It is a string, in seconds."
  - A failed connection has no status. It raises `APIConnectionError`, which needs its own `except` clause in Python.
  - Wait with `time.sleep` or `setTimeout`. The clock is virtual here, so waiting takes no time.
solution:
  python:
    - oldText: "import json\n"
      newText: |
        import json
        import time

        import openai

        MAX_RETRIES = 5
    - oldText: reply = call_model(
      newText: reply = call_with_retries(
    - oldText: "def call_model("
      newText: |-
        def call_with_retries(client, tools, messages, session):
            for attempt in range(MAX_RETRIES + 1):
                try:
                    return call_model(client, tools, messages, session)
                except openai.APIConnectionError:
                    if attempt == MAX_RETRIES:
                        raise
                    time.sleep(2**attempt)
                except openai.APIStatusError as error:
                    is_retryable = error.status_code == 429 or error.status_code >= 500
                    if not is_retryable or attempt == MAX_RETRIES:
                        raise
                    retry_after = error.response.headers.get("retry-after", "")
                    time.sleep(int(retry_after) if retry_after.isdigit() else 2**attempt)


        def call_model(
  typescript:
    - oldText: "from './types.ts';\n"
      newText: |
        from './types.ts';

        const MAX_RETRIES = 5;
    - oldText: reply = await callModel(
      newText: reply = await callWithRetries(
    - oldText: "async function callModel("
      newText: |-
        async function callWithRetries(client: OpenAI, tools: Tools, messages: Message[], session: Session) {
          for (let attempt = 0; ; attempt++) {
            try {
              return await callModel(client, tools, messages, session);
            } catch (error) {
              if (!(error instanceof OpenAI.APIError)) throw error;
              const isRetryable = error instanceof OpenAI.APIConnectionError || error.status === 429 || error.status >= 500;
              if (!isRetryable || attempt === MAX_RETRIES) throw error;
              const seconds = Number(error.headers?.get('retry-after')) || 2 ** attempt;
              await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
            }
          }
        }

        async function callModel(
scenarios:
  - name: A 429 with Retry-After
    prompt: Read {a}.txt.
    files:
      "{a}.txt": "{b}"
    turns:
      - calls:
          - read: "{a}.txt"
      - errors:
          - { status: 429, retryAfter: 17 }
        say: It contains {b}.
  - name: Two 429s without Retry-After
    prompt: Suggest a name.
    turns:
      - errors:
          - status: 429
          - status: 429
        say: Call it {a}.
  - name: A 500 before each of three turns
    prompt: Who owns {a}?
    turns:
      - errors:
          - status: 500
        calls:
          - bash: grep -l {a} *.txt
            output: "{b}.txt"
      - errors:
          - status: 503
          - status: 500
        calls:
          - bash: cat {b}.txt
            output: team {c}
      - errors:
          - status: 500
        say: Team {c} owns it.
  - name: A 401, which no retry can fix
    prompt: Suggest a name.
    turns:
      - errors:
          - { status: 401, always: true }
        say: Call it {a}.
  - name: A 400, which no retry can fix
    prompt: Suggest a name.
    turns:
      - errors:
          - { status: 400, always: true }
        say: Call it {a}.
  - name: The provider stays down
    prompt: Suggest a name.
    turns:
      - errors:
          - { status: 500, always: true }
        say: Call it {a}.
  - name: The connection fails twice
    added: true
    prompt: Suggest a name.
    turns:
      - errors:
          - status: none
          - status: none
        say: Call it {a}.
  - name: The server cannot be reached
    added: true
    prompt: Suggest a name.
    turns:
      - errors:
          - { status: none, always: true }
        say: Call it {a}.
wrongLoops:
  - language: python
    edits:
      - oldText: "not is_retryable or "
        newText: ""
    message: retries after a 401 error
  - language: typescript
    edits:
      - oldText: seconds * 1000
        newText: seconds
    message: the Retry-After header asked for 17 s
  - language: typescript
    edits:
      - oldText: " || attempt === MAX_RETRIES"
        newText: ""
    message: is still retrying
  - language: python
    edits:
      - oldText: else 2**attempt
        newText: else 0
    message: without waiting
  - language: typescript
    edits:
      - oldText: 2 ** attempt
        newText: "1"
    message: the same wait of 1 s
  - language: typescript
    edits:
      - oldText: error.status === 429 || error.status >= 500
        newText: error.status !== 401
    message: retries after a 400 error
  - language: python
    edits:
      - oldText: "except openai.APIConnectionError:"
        newText: "except ConnectionError:"
    message: after a connection error and 0 retries
  - language: typescript
    edits:
      - oldText: "error instanceof OpenAI.APIConnectionError || "
        newText: ""
    message: after a connection error and 0 retries
  - language: python
    edits:
      - oldText: else 2**attempt
        newText: else 1000 * 2**attempt
    message: after a wait of 1000 s
  - language: typescript
    edits:
      - oldText: "2 ** attempt"
        newText: "1000 * 2 ** attempt"
    message: after a wait of 1000 s
  - language: python
    edits:
      - oldText: else 2**attempt
        newText: else 2**attempt / 1000
    message: too short for a server to recover
  - language: typescript
    edits:
      - oldText: "2 ** attempt"
        newText: "2 ** attempt / 1000"
    message: too short for a server to recover
