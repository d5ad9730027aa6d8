title: Three tool calls on one file
after: link-test
prompt: In the fetcher, retry three times and use a 30-second timeout. Then show me the file.
note: You ask for two changes to `stash/fetch.py`, and to see the file afterwards.
turns:
  - note: Pi queues the two edits, so both are applied. The read does not wait, and returns the file as it was before them.
    beat: act
    calls:
      - edit: stash/fetch.py
        edits:
          - oldText: RETRIES = 2
            newText: RETRIES = 3
        note: In sequential mode, the first edit finishes before the next tool call starts.
      - edit: stash/fetch.py
        edits:
          - oldText: timeout=10
            newText: timeout=30
        note: Pi applies the second edit.
      - read: stash/fetch.py
        note: The read runs last and sees both edits, so here the mode changes a result.
  - note: This read is in a later turn, so it starts after both edits have finished.
    say: That read shared a batch with the edits, so I'll read the file again.
    calls:
      - read: stash/fetch.py
  - note: The model has seen both changes in the file, and answers.
    say: The fetcher now retries three times, with a 30-second timeout on each attempt.
