title: "Example solution: the wrong wait"
workspace: backoff
prompt: Retries wait for the wrong time. Make getDelayMs in backoff.ts do what its comment says. npm test runs the tests.
turns:
  - calls:
      - read: backoff.ts
      - read: backoff.test.ts
  - note: The comment requires the delay to double and to stop at `MAX_MS`. The visible test checks only the doubling.
    calls:
      - edit: backoff.ts
        edits:
          - oldText: BASE_MS * 2 * attempt
            newText: Math.min(BASE_MS * 2 ** (attempt - 1), MAX_MS)
  - calls:
      - bash: node --test
        output: |
          ✔ the delay starts at 500 ms and doubles
          ℹ tests 1
          ℹ suites 0
          ℹ pass 1
          ℹ fail 0
          ℹ cancelled 0
          ℹ skipped 0
          ℹ todo 0
  - say: The delay now starts at 500 ms, doubles with each attempt, and stops growing at 8 seconds. The test passes.
