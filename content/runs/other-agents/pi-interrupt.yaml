title: Pi 1.12.0, scripted model
origin: captured
prompt: Run the slow test.
turns:
  - say: Running the test.
    calls:
      - bash: npm test -- 4
        exit: 1
        output: (The log holds no result for this call.)
    note: Pi exits before it writes a result, so the transcript ends with an unanswered tool call.
note: The model will start a slow test, and Pi will be interrupted while it runs.
