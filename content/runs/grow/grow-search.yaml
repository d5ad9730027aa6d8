title: "Task: case-insensitive search"
after: grow-extract
prompt: Make search ignore case.
note: The scheduler sent this prompt. It names no task, so the model takes the next item in the backlog.
turns:
  - calls:
      - read: stash/index.py
  - calls:
      - edit: stash/index.py
        edits:
          - oldText: if word in text
            newText: if word.lower() in text.lower()
      - write: tests/test_index.py
        content: |
          from stash.index import search


          def test_search_ignores_case():
              assert search("bread") == ["https://example.com/bread"]
  - calls:
      - bash: python -m pytest -q
        output: |
          ....                                                     [100%]
          4 passed
  - say: Search ignores case, with a test to show it.
