title: Remove the date fallback
after: date-fix
prompt: Remove the `datetime.now()` fallback. An invalid date must still raise an error.
note: Your review found a change that you did not ask for, so you send a second prompt.
turns:
  - note: The model removes the handler that replaced an invalid date with the current time.
    calls:
      - edit: stash/dates.py
        edits:
          - oldText: |2
                      try:
                          return parsedate_to_datetime(text)
                      except ValueError:
                          return datetime.now()
            newText: |2
                      return parsedate_to_datetime(text)
  - note: The date test still passes.
    calls:
      - bash: python -m pytest tests/test_dates.py -q
        output: |
          .                                                        [100%]
          1 passed
  - note: The model answers without a tool call, which ends the run.
    say: A date in neither format raises `ValueError` again, and the date test passes.
