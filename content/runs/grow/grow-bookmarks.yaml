title: "Task: the old bookmarks"
after: grow-readme
prompt: Import the old bookmarks.
note: The scheduler sent this prompt. It names no task, so the model takes the next item in the backlog.
turns:
  - note: The import needs `bookmarks.html`, which does not exist, so this iteration changes nothing.
    beat: verify
    calls:
      - bash: test -f bookmarks.html || { echo "bookmarks.html is missing"; exit 1; }
        exit: 1
        output: |
          bookmarks.html is missing
  - say: I can't find `bookmarks.html`, so nothing was imported.
