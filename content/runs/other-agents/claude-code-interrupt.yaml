title: Claude Code 2.1.361, scripted model
origin: captured
prompt: Run the slow test.
turns:
  - say: Running the test.
    calls:
      - bash: npm test -- 4
        label: Bash
        exit: 1
        output: The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file). STOP what you are doing and wait for the user to tell you how to proceed.
    note: "Claude Code writes an error result, and then a user message: `[Request interrupted by user for tool use]`."
note: The model will start a slow test, and Claude Code will be interrupted while it runs.
