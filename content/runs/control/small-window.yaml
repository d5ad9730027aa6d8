title: A tour, in a small window
after: link-test
prompt: Read each module of stash in turn, and tell me which of them have no test.
note: The model has read nothing yet, so most of the context is the fixed part.
compaction:
  window: 2000
  reserve: 200
  keep: 180
  summaries:
    - "Goal: find the modules of stash that have no test. Read so far: __main__.py (saves URLs), fetch.py (downloads), extract.py (text and date)."
turns:
  - note: Each tool result is added to the transcript, and later model calls receive it again.
    calls:
      - read: stash/__main__.py
  - calls:
      - read: stash/fetch.py
  - calls:
      - read: stash/extract.py
  - note: The context is approaching the compaction threshold.
    calls:
      - read: stash/feeds.py
  - note: Pi compacted before this model call. A summary replaces the older messages, including your prompt.
    calls:
      - read: stash/index.py
  - calls:
      - bash: ls stash tests
        output: |
          stash:
          __init__.py
          __main__.py
          dates.py
          extract.py
          feeds.py
          fetch.py
          index.py

          tests:
          test_dates.py
          test_feeds.py
  - note: The first three files are no longer in the context. The model knows the task only from the summary.
    say: Only `dates.py` and `feeds.py` have tests. `__main__.py`, `fetch.py`, `extract.py` and `index.py` have none.
