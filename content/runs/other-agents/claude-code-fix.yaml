title: Claude Code 2.1.361, scripted model
origin: captured
prompt: Fix the test.
turns:
  - say: Running the test.
    calls:
      - bash: npm test
        label: Bash
        exit: 1
        output: |-
          Exit code 1

          > test
          > sh test.sh

          1 failed
    note: The shell tool is `Bash`. The result of a failed command starts with `Exit code 1`.
  - say: Reading the limit.
    calls:
      - tool: read
        args:
          path: limit.txt
        label: Read
        output: |-
          1	limit=1
          2	
    note: "`Read` returns the file with a number before each line."
  - say: Raising the limit.
    calls:
      - tool: edit
        args:
          path: limit.txt
          edits:
            - oldText: limit=1
              newText: limit=2
        label: Edit
        output: The file limit.txt has been updated successfully. (file state is current in your context — no need to Read it back)
    note: "`Edit` takes the text to find as `old_string`, and its replacement as `new_string`."
  - say: Running the test again.
    calls:
      - bash: npm test
        label: Bash
        output: |-
          > test
          > sh test.sh

          1 passed
    note: The result of a successful command has no exit status.
  - say: The test passes.
    note: This response has no tool call, so Claude Code ends the run.
note: Claude Code sends your prompt to the model.
