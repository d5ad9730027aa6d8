title: A batch of three
after: link-test
prompt: Is the project healthy? Check the tests, the README and the retry setting.
note: You ask for three checks, and none depends on the result of another.
turns:
  - note: The tests were requested first and finish last. Pi still returns the results in request order.
    calls:
      - bash: python -m pytest -q
        ms: 3000
        note: In sequential mode, the slow test run goes first, and the other two tool calls wait for it.
        output: |
          ..                                                       [100%]
          2 passed
      - read: README.md
        ms: 600
        note: The read is quick, but it could not start until the tests had finished.
      - bash: grep -n RETRIES stash/fetch.py
        ms: 1400
        note: The last tool call finishes, so Pi can now call the model again.
        output: |
          5:RETRIES = 2
          9:    for left in range(RETRIES, -1, -1):
  - note: The model receives the same three results in the same order in either mode.
    say: Both tests pass, and a download is retried twice. The README still lists both tests as known failures.
