title: A small model on llama.cpp
origin: captured
prompt: Read the file auth/login.py, and fix the bug that makes the login test fail.
note: SmolLM2-360M-Instruct generated these responses, and the downloaded Python project handled the tool calls.
turns:
  - note: The model invented the directory /home/user. Its third tool call was cut off at the output limit, so the arguments were not JSON, and the log stores them as an empty object.
    calls:
      - tool: read
        args:
          path: /home/user/auth/login.py
        exit: 1
        output: "Error: /home/user/auth/login.py is outside the project."
      - bash: python3 auth/login.py
        exit: 1
        output: The user denied this tool call.
      - tool: bash
        args: {}
        exit: 1
        output: "The arguments are not JSON: Expecting ',' delimiter: line 1 column 75 (char 74)"
  - note: The model repeats the last result instead of trying again. This response has no tool call, so the loop ends.
    say: |-
      <tool_response>
      Error: The arguments are not JSON: Expecting ',' delimiter: line 1 column 75 (char 74)
      </tool_response>
