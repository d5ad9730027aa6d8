title: "Task: the README"
after: link-test
prompt: Bring the README's list of known failures up to date.
note: Your prompt starts the first iteration, which is an ordinary run.
turns:
  - note: The model reads the README first, because the backlog may be out of date.
    calls:
      - read: README.md
  - calls:
      - edit: README.md
        edits:
          - oldText: |
              - test_parse_date_accepts_rfc_2822
              - test_fetch_feed_parses_entries
            newText: |
              None.
  - note: The model validates its change by running the tests before it writes the handoff.
    calls:
      - bash: python -m pytest -q
        output: |
          ..                                                       [100%]
          2 passed
  - say: The README lists no known failures, and the suite agrees.
