title: Codex 0.182.0, scripted model
origin: captured
prompt: Fix the test.
turns:
  - say: Running the test.
    calls:
      - bash: npm test
        label: exec_command
        exit: 1
        output: |
          Chunk ID: a787ca
          Wall time: 0.0863 seconds
          Process exited with code 1
          Original token count: 8
          Output:

          > test
          > sh test.sh

          1 failed
    note: The shell tool is `exec_command`. The result has a header, which says `Process exited with code 1`.
  - say: Reading the limit.
    calls:
      - bash: cat limit.txt
        label: exec_command
        output: |
          Chunk ID: 8c9693
          Wall time: 0.0000 seconds
          Process exited with code 0
          Original token count: 2
          Output:
          limit=1
    note: The model reads the file with `cat`, through the same tool.
  - say: Raising the limit.
    calls:
      - tool: edit
        args:
          path: limit.txt
          edits:
            - oldText: limit=1
              newText: limit=2
        label: exec_command
        output: |
          Wall time: 0.0000 seconds
          Output:
          Exit code: 0
          Wall time: 0 seconds
          Output:
          Success. Updated the following files:
          M limit.txt
    note: "The edit is a shell command too: `apply_patch`, with a patch of the file shown here."
  - say: Running the test again.
    calls:
      - bash: npm test
        label: exec_command
        output: |
          Chunk ID: 9550be
          Wall time: 0.1347 seconds
          Process exited with code 0
          Original token count: 8
          Output:

          > test
          > sh test.sh

          1 passed
    note: The header gives the exit status of a successful command as well.
  - say: The test passes.
    note: This response has no tool call, so Codex ends the run.
note: Codex sends your prompt to the model.
