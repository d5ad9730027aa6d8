title: "Example solution: saved twice"
workspace: shelf
prompt: The same page gets saved twice when its URL has a fragment. Fix it. The code is in links.py and shelf.py, and python -m unittest runs the tests.
turns:
  - note: Neither read depends on the other, so both go in one batch.
    calls:
      - read: links.py
      - read: shelf.py
  - note: The first edit removes the fragment. The second makes `add` look for the canonical URL, which is the form that it stores.
    calls:
      - edit: links.py
        edits:
          - oldText: netloc=parts.netloc.lower()
            newText: netloc=parts.netloc.lower(), fragment=""
      - edit: shelf.py
        edits:
          - oldText: if url not in
            newText: if canonical(url) not in
  - calls:
      - bash: python -m unittest
        output: |
          .
          ----------------------------------------------------------------------
          Ran 1 test

          OK
  - say: A URL's fragment is dropped, and the shelf compares canonical URLs. The test passes.
