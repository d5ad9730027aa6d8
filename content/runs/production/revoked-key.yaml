title: A revoked key
workspace: stash
prompt: Raise the download timeout to 30 seconds, and run the tests.
turns:
  - calls:
      - read: stash/fetch.py
  - note: The edit is on disk. Someone now revokes the API key.
    calls:
      - edit: stash/fetch.py
        edits:
          - oldText: timeout=10
            newText: timeout=30
  - error: authentication
    note: The edit remains, and no test has checked it.
