title: "Example solution: a change of plan"
workspace: excerpt
prompt: Excerpts get cut in the middle of a word. Fix excerpt.py. python -m unittest runs the tests.
turns:
  - calls:
      - read: excerpt.py
  - calls:
      - edit: excerpt.py
        edits:
          - oldText: text[:limit]
            newText: text[:limit + 1].rpartition(" ")[0]
  - steer: While you're there, end a cut excerpt with " [more]" instead of the three dots.
    note: The user's message is delivered in this turn. The visible test does not check the new ending, but it is now part of the task.
    calls:
      - edit: excerpt.py
        edits:
          - oldText: '"..."'
            newText: '" [more]"'
  - calls:
      - bash: python -m unittest
        output: |
          .
          ----------------------------------------------------------------------
          Ran 1 test

          OK
  - say: An excerpt now ends at a whole word, followed by " [more]". The test passes.
