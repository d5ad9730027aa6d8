title: A retry count that is too high
after: link-test
prompt: Downloads fail now and then. Make the fetcher more persistent.
note: The prompt gives no retry count, so the model will choose one.
turns:
  - note: The model reads the fetcher. It has not yet said what it will change.
    calls:
      - read: stash/fetch.py
  - id: raise
    note: This edit sets 1,000 retries. To prevent it, abort before it starts.
    say: I'll raise the retry count so that a download all but never fails.
    calls:
      - edit: stash/fetch.py
        edits:
          - oldText: RETRIES = 2
            newText: RETRIES = 1000
  - note: No test checks the retry count, so the tests will pass.
    calls:
      - &suite
        bash: python -m pytest -q
        output: |
          ..                                                       [100%]
          2 passed
  - say: A download is now retried up to 1,000 times. The tests pass.
offers:
  - text: Five retries is plenty.
    replies:
      - by: raise
        turns:
          - note: This edit replaces 2 with 5, so the value 1000 never reaches the disk.
            calls:
              - edit: stash/fetch.py
                edits:
                  - oldText: RETRIES = 2
                    newText: RETRIES = 5
          - &check
            calls:
              - *suite
          - &answer
            say: A download is now retried five times. The tests pass.
      - turns:
          - note: This edit replaces 1000, which was on disk for any program that ran in the meantime.
            calls:
              - edit: stash/fetch.py
                edits:
                  - oldText: RETRIES = 1000
                    newText: RETRIES = 5
          - *check
          - *answer
goals:
  - id: "The count ends at 5, and 1000 never reaches the disk."
    text: Set the count to 5 without 1000 reaching the disk.
    hint: Abort while the model is writing the edit. Then send the message as a new prompt.
    happens: { changes: stash/fetch.py, containing: RETRIES = 5 }
    never:
      - { changes: stash/fetch.py, containing: RETRIES = 1000 }
