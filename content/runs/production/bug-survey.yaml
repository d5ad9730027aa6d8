extends: five-bugs
inheritTurns: 8
title: A survey for bugs
prompt: Read all of stash and report five inputs that it handles wrongly. Quote the code to change. Do not edit any file.
note: This run is the subagent. Its prompt is all that it knows of the task.
turns:
  - {}
  - {}
  - {}
  - {}
  - {}
  - {}
  - {}
  - {}
  - note: Only this answer is returned to the main agent.
    say: |-
      1. stash/extract.py: `def extract(page):` returns (text, date), and the text includes the code in script tags.
      2. stash/fetch.py: `download(url)` calls `urlopen`, and `response.read().decode()` raises on invalid UTF-8.
      3. stash/index.py: `if word in text]` makes search case-sensitive. `add(url, text, date)` appends to `SAVED`.
      4. stash/index.py: `def search(word):` raises if `SAVED`, the relative path data/saved.jsonl, is missing.
      5. stash/extract.py: the pattern `r'<meta name="date" content="(.*?)"'` misses an upper-case tag.
      The tests are pytest functions in tests/.
