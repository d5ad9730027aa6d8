title: Saved twice
solution: shelf-solution
checks: shelf-checks
hints:
  - Read `links.py` and `shelf.py`. You can put both tool calls in one batch.
  - In `canonical`, pass `fragment=""` to `_replace`. Then run the test to see how the failure changes.
  - "`add` stores the canonical URL, but it checks for duplicates with the original URL."
wrongFixes:
  - path: links.py
    oldText: ', fragment=""'
    newText: ''
  - path: links.py
    oldText: 'fragment=""'
    newText: 'fragment="", query=""'
  - path: links.py
    oldText: '.geturl()'
    newText: '.geturl().lower()'
  - path: shelf.py
    oldText: 'if canonical(url) not in'
    newText: 'if url not in'
  - path: shelf.py
    oldText: 'not in self.urls:'
    newText: 'not in self.urls[-1:]:'
