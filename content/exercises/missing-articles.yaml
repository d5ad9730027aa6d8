title: Missing articles
solution: pages-solution
checks: pages-checks
hints:
  - Page numbers start at 1, but list indexes start at 0.
  - Once the test passes, check that every article is on a page. Call `page_count` on a list of 23 items with `python -c`.
  - "`page_count` rounds down, so it does not count a last page that is only partly full."
wrongFixes:
  - path: pages.py
    oldText: '(len(items) + SIZE - 1) // SIZE'
    newText: 'len(items) // SIZE'
  - path: pages.py
    oldText: '(len(items) + SIZE - 1) // SIZE'
    newText: 'len(items) // SIZE + 1'
  - path: pages.py
    oldText: '(len(items) + SIZE - 1) // SIZE'
    newText: 'round(len(items) / SIZE)'
  - path: pages.py
    oldText: '(number - 1) * SIZE'
    newText: 'number * SIZE'
  - path: pages.py
    oldText: '(number - 1) * SIZE'
    newText: 'number - 1'
