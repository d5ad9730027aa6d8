title: The wrong wait
solution: backoff-solution
checks: backoff-checks
hints:
  - The first attempt must wait `BASE_MS`, so the exponent is 0 when `attempt` is 1.
  - The comment also says that the delay never exceeds `MAX_MS`, which the visible test does not check.
wrongFixes:
  - path: backoff.ts
    oldText: 'Math.min(BASE_MS * 2 ** (attempt - 1), MAX_MS)'
    newText: 'BASE_MS * 2 ** (attempt - 1)'
  - path: backoff.ts
    oldText: '(attempt - 1)'
    newText: 'attempt'
  - path: backoff.ts
    oldText: 'Math.min'
    newText: 'Math.max'
  - path: backoff.ts
    oldText: '2 ** (attempt - 1)'
    newText: '(1 << (attempt - 1))'
