title: A rename in three files
after: link-test
prompt: Rename download to get_page everywhere.
note: The project works only if all three files change.
turns:
  - note: The first edit renames the definition, which breaks every import of the old name.
    calls:
      - edit: stash/fetch.py
        edits:
          - oldText: "def download(url):"
            newText: "def get_page(url):"
  - note: This turn updates the other two files.
    calls:
      - edit: stash/feeds.py
        edits:
          - { oldText: import download, newText: import get_page }
          - { oldText: get=download, newText: get=get_page }
      - edit: stash/__main__.py
        edits:
          - { oldText: import download, newText: import get_page }
          - { oldText: download(url), newText: get_page(url) }
  - calls:
      - bash: python -m pytest -q
        output: |
          ..                                                       [100%]
          2 passed
  - say: The function is `get_page` in all three files, and the tests pass.
offers:
  - text: Carry on.
    replies:
      - resume: true
        turns:
          - note: The model reads `fetch.py` to check the state of the rename.
            calls:
              - read: stash/fetch.py
          - say: The rename is complete.
goals:
  - text: Leave the rename half done, with `fetch.py` changed and `feeds.py` not.
    hint: Abort while the model is writing turn 2. The first edit has finished, so it stays on disk.
    happens: { changes: stash/fetch.py }
    never:
      - changes: stash/feeds.py
