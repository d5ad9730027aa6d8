title: A model that thinks first
workspace: stash
prompt: Some feed dates fail to parse. Find the cause, but don't change anything.
turns:
  - note: The thinking has two hypotheses. The text and the tool calls mention neither.
    thinking: Either the parser accepts only ISO 8601, or it fails on whitespace. If it strips its input, only the format is left. The test should show which format feeds use.
    say: I'll read the parser and its test.
    calls:
      - read: stash/dates.py
      - read: tests/test_dates.py
  - note: The model continues from its earlier thinking, which the request contained.
    thinking: It strips its input, so my second hypothesis is wrong. The test has an RFC 2822 date, which confirms the first.
    say: "`parse_date` accepts only ISO 8601, so it fails on an RFC 2822 date such as `Sat, 14 Mar 2026 09:00:00 GMT`."
