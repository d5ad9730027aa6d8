title: A stream that drops
workspace: stash
prompt: Downloads give up too early. Raise the timeout and the number of retries.
turns:
  - note: The text appears as it arrives. The tool call runs only when the response is complete.
    say: I'll read the download code first, to see where the timeout and the number of retries are set.
    ms: 4000
    calls:
      - read: stash/fetch.py
  - note: The connection closes before the response is complete, so neither edit runs.
    say: Both values are in stash/fetch.py. I'll raise the timeout to 30 seconds, and then allow five retries.
    ms: 4000
    stop: error
    calls:
      - edit: stash/fetch.py
        edits:
          - oldText: timeout=10
            newText: timeout=30
      - edit: stash/fetch.py
        edits:
          - oldText: RETRIES = 2
            newText: RETRIES = 5
