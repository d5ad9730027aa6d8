title: A change of plan
solution: excerpt-solution
checks: excerpt-checks
hints:
  - Calling `rpartition(" ")[0]` on the shortened text keeps only what precedes its last space.
  - Try a text whose first word is longer than `limit`. The docstring's limit applies to it too.
  - Look for a second message from the user in the transcript. The hidden tests check that request too.
wrongFixes:
  - path: excerpt.py
    oldText: 'text[:limit + 1].rpartition(" ")[0]'
    newText: 'text.rsplit(" ", 1)[0]'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rpartition(" ")[0]'
    newText: 'text[:limit]'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rpartition(" ")[0]'
    newText: 'text[:limit - 3].rstrip()'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rpartition(" ")[0]'
    newText: 'text.split(" ")[0]'
  - path: excerpt.py
    oldText: '" [more]"'
    newText: '"..."'
  - path: excerpt.py
    oldText: '<= limit'
    newText: '< limit'
  - path: excerpt.py
    oldText: 'rpartition(" ")[0]'
    newText: 'rsplit(" ", 1)[0]'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rpartition(" ")[0]'
    newText: 'text[:text.rfind(" ", 0, limit + 1)]'
