title: A request that is too long
workspace: stash
prompt: Which modules of stash use the network or the disk?
note: Pi is configured with a larger context window than this provider accepts.
compaction:
  window: 2400
  reserve: 200
  keep: 200
  summaries:
    - "Goal: list the modules of stash that use the network or the disk. Found so far: fetch.py downloads pages, and index.py reads and appends to data/saved.jsonl. extract.py and dates.py use neither."
turns:
  - calls:
      - read: stash/fetch.py
      - read: stash/index.py
  - calls:
      - read: stash/extract.py
      - read: stash/dates.py
  - note: The context is still below Pi's threshold, so Pi sees no reason to compact.
    calls:
      - read: stash/feeds.py
      - read: stash/__main__.py
  - error: overflow
  - note: The provider accepted the shorter request, in which a summary replaces your prompt and the first two turns.
    say: "`fetch.py` uses the network, and `index.py` uses the disk. `feeds.py` and `__main__.py` do so only through those two."
