title: A change of plan
solution: excerpt-solution
checks: excerpt-checks
hints:
  - Calling `rsplit(" ", 1)[0]` on the shortened text removes everything from its last space onward.
  - Look for a second message from the user in the transcript. The hidden tests check that request too.
wrongFixes:
  - path: excerpt.py
    oldText: 'text[:limit + 1].rsplit(" ", 1)[0]'
    newText: 'text.rsplit(" ", 1)[0]'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rsplit(" ", 1)[0]'
    newText: 'text[:limit]'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rsplit(" ", 1)[0]'
    newText: 'text[:limit - 3].rstrip()'
  - path: excerpt.py
    oldText: 'text[:limit + 1].rsplit(" ", 1)[0]'
    newText: 'text.split(" ")[0]'
  - path: excerpt.py
    oldText: '" [more]"'
    newText: '"..."'
  - path: excerpt.py
    oldText: '<= limit'
    newText: '< limit'
