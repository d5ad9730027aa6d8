title: Codex 0.182.0, scripted model
origin: captured
prompt: Run the slow test.
turns:
  - say: Running the test.
    calls:
      - bash: npm test -- 4
        label: exec_command
        exit: 1
        output: |-
          Wall time: 2.0 seconds
          aborted by user
    note: Codex writes a result with the elapsed time, and then a user message in `<turn_aborted>` tags.
note: The model will start a slow test, and Codex will be interrupted while it runs.
