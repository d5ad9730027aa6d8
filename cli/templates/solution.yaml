# The exercise's example solution. verify requires its final files to pass the checks.
title: $title
# The learner's starting files: a directory in workspaces/. They must fail the checks.
workspace: $workspace
prompt: mean([2, 4, 6]) returns 6.0, but it should return 4.0. Fix it.
turns:
  - calls:
      - read: mean.py
  - calls:
      - edit: mean.py
        edits:
          - oldText: / 2
            newText: / len(values)
  - say: mean now divides by the number of values.
