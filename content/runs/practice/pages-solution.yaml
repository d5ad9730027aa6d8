title: "Example solution: missing articles"
workspace: pages
prompt: Some saved articles never show up on any page of the list. Fix pages.py. python -m unittest runs the tests.
turns:
  - note: The test uses exactly two full pages, so it cannot detect a missing, shorter last page.
    calls:
      - read: pages.py
      - read: test_pages.py
  - note: The first replacement makes the test pass. The second counts the shorter last page, which the user also needs.
    calls:
      - edit: pages.py
        edits:
          - oldText: number * SIZE
            newText: (number - 1) * SIZE
          - oldText: len(items) // SIZE
            newText: (len(items) + SIZE - 1) // SIZE
  - note: The first command runs the test, and the second checks the case that the test leaves out.
    calls:
      - bash: python -m unittest
        output: |
          .
          ----------------------------------------------------------------------
          Ran 1 test

          OK
      - bash: python -c "import pages; print(pages.page_count(range(23)))"
        output: |
          3
  - say: Page 1 skipped the first ten articles, and a short last page was never counted. Both are fixed.
