title: From the sample log
origin: captured
prompt: The date test fails. Fix parse_date.
note: This is the first run in the sample log. The model's responses were scripted, and Pi ran the tools on real files.
turns:
  - note: The log stores this turn as one assistant message with two tool calls, followed by two tool results.
    say: I'll read the parser and its test.
    calls:
      - tool: read
        args:
          path: stash/dates.py
        output: |
          """Turn the date that a page gives into a datetime."""

          from datetime import datetime


          def parse_date(text):
              return datetime.fromisoformat(text.strip())
      - tool: read
        args:
          path: tests/test_dates.py
        output: |
          from stash.dates import parse_date


          def test_parse_date_accepts_rfc_2822():
              assert parse_date("2026-03-14T09:00:00").day == 14
              assert parse_date("Sat, 14 Mar 2026 09:00:00 GMT").day == 14
  - note: The edit replaces the ISO parser with an RFC 2822 parser, although the test needs both.
    calls:
      - tool: edit
        args:
          path: stash/dates.py
          edits:
            - oldText: from datetime import datetime
              newText: from email.utils import parsedate_to_datetime
            - oldText: datetime.fromisoformat(text.strip())
              newText: parsedate_to_datetime(text)
        output: Successfully replaced 2 block(s) in stash/dates.py.
  - note: The test now fails on the ISO date, which parsed before the edit. The log reader counts this as a failed check.
    calls:
      - bash: python -m pytest tests/test_dates.py -q
        exit: 1
        output: |-
          F                                                        [100%]
          =========================== FAILURES ===========================
          _______________ test_parse_date_accepts_rfc_2822 _______________
          tests/test_dates.py:5: in test_parse_date_accepts_rfc_2822
              assert parse_date("2026-03-14T09:00:00").day == 14
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          stash/dates.py:7: in parse_date
              return parsedate_to_datetime(text)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^
          /usr/lib/python3.11/email/utils.py:200: in parsedate_to_datetime
              raise ValueError('Invalid date value or format "%s"' % str(data))
          E   ValueError: Invalid date value or format "2026-03-14T09:00:00"
          =================== short test summary info ====================
          FAILED tests/test_dates.py::test_parse_date_accepts_rfc_2822
          1 failed in 0.18s


          Command exited with code 1
  - note: The failure showed what the edit broke, so the model rewrites the function to accept both formats.
    say: That lost ISO dates. The parser needs both formats.
    calls:
      - tool: write
        args:
          path: stash/dates.py
          content: |
            """Turn the date that a page gives into a datetime."""

            from datetime import datetime
            from email.utils import parsedate_to_datetime


            def parse_date(text):
                try:
                    return datetime.fromisoformat(text.strip())
                except ValueError:
                    return parsedate_to_datetime(text)
        output: Successfully wrote to stash/dates.py
  - note: The command that failed now passes. The log reader counts this as a recovery.
    calls:
      - bash: python -m pytest tests/test_dates.py -q
        output: |
          .                                                        [100%]
          1 passed in 0.24s
  - note: This assistant message has no tool call, so the run ends. The next prompt in the log starts a new run.
    say: "`parse_date` tries ISO first and falls back to RFC 2822. The test passes."
