title: Pi 1.12.0, scripted model
origin: captured
prompt: Fix the test.
turns:
  - say: Running the test.
    calls:
      - bash: npm test
        exit: 1
        output: |-
          
          > test
          > sh test.sh

          1 failed


          Command exited with code 1
    note: The shell tool is `bash`. The result of a failed command ends with `Command exited with code 1`.
  - say: Reading the limit.
    calls:
      - tool: read
        args:
          path: limit.txt
        output: |
          limit=1
    note: "`read` returns the text of the file, without line numbers."
  - say: Raising the limit.
    calls:
      - tool: edit
        args:
          path: limit.txt
          edits:
            - oldText: limit=1
              newText: limit=2
        output: Successfully replaced 1 block(s) in limit.txt.
    note: "`edit` takes a list of replacements, each with `oldText` and `newText`."
  - say: Running the test again.
    calls:
      - bash: npm test
        output: |
          
          > test
          > sh test.sh

          1 passed
    note: The result of a successful command has no exit status.
  - say: The test passes.
    note: This response has no tool call, so Pi ends the run.
note: Pi sends your prompt to the model.
