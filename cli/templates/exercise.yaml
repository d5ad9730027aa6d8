# After each change, run `npx --no turn-by-turn verify`.
title: $title
# A run in runs/. The learner gets its prompt and its workspace.
solution: $solution
# A directory in workspaces/. Its tests are copied over the learner's final files, and all must pass.
checks: $checks
hints:
  - Read mean.py, and look at the divisor.
# Plausible mistakes, as edits of the solution's final files. verify requires the checks to reject each.
wrongFixes:
  - path: mean.py
    oldText: / len(values)
    newText: // len(values)
