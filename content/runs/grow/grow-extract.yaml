title: "Task: a test for extract"
after: grow-readme
prompt: Add a test for extract.
note: The scheduler sent this prompt. It names no task, so the model takes the next item in the backlog.
turns:
  - calls:
      - read: stash/extract.py
  - calls:
      - write: tests/test_extract.py
        content: |
          from stash.extract import extract


          def test_extract_drops_tags():
              assert extract("<p>Salt &amp; tea</p>") == ("Salt & tea", None)
  - calls:
      - bash: python -m pytest -q
        output: |
          ...                                                      [100%]
          3 passed
  - say: "`extract` has a test, and the suite passes."
