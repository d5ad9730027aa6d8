title: An overloaded provider
workspace: stash
prompt: Downloads from slow sites time out. Raise the timeout.
note: The prompt does not name a value, so the model will choose one.
turns:
  - calls:
      - read: stash/fetch.py
  - error: overload
  - error: overload
  - id: edit
    note: The provider accepts this request. It contains none of the errors, so the model does not know about them.
    say: I'll allow two minutes for each attempt.
    calls:
      - edit: stash/fetch.py
        edits:
          - oldText: timeout=10
            newText: timeout=120
  - say: Each download attempt now times out after 120 seconds.
offers:
  - text: Use 30 seconds.
    replies:
      - by: edit
        turns:
          - note: The provider accepts this request. It contains your message and none of the errors.
            calls:
              - edit: stash/fetch.py
                edits:
                  - oldText: timeout=10
                    newText: timeout=30
          - &answer
            say: Each download attempt now times out after 30 seconds.
      - turns:
          - note: Your message arrived after the first edit, so the model has to correct it.
            calls:
              - edit: stash/fetch.py
                edits:
                  - oldText: timeout=120
                    newText: timeout=30
          - *answer
goals:
  - id: timeout-30
    text: The timeout becomes 30 seconds, and 120 is never written.
    hint: Go back to a step at which Pi waits to retry. Pick the suggested message, and select Steer.
    happens: { changes: stash/fetch.py, containing: timeout=30 }
    never:
      - { changes: stash/fetch.py, containing: timeout=120 }
