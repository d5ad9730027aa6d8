title: Test the link
after: feeds-fix
prompt: Nothing tests the link. Add an assertion for it, then run the whole suite.
note: Pi was idle, so this prompt starts a new run. The files are as the previous run left them.
turns:
  - note: The model adds an assertion for the link.
    calls:
      - edit: tests/test_feeds.py
        edits:
          - oldText: |2
                  assert articles[0].title == "Hello"
            newText: |2
                  assert articles[0].title == "Hello"
                  assert articles[0].link == "https://example.com/hello"
  - note: The new assertion passes, which is the first evidence that the link fix works.
    calls:
      - bash: python -m pytest tests/test_feeds.py -q
        output: |
          .                                                        [100%]
          1 passed
  - note: The model runs the whole suite, as you asked, in case another test has broken.
    calls:
      - bash: python -m pytest -q
        output: |
          ..                                                       [100%]
          2 passed
  - note: The run ends, and you can review the diff and commit.
    say: The test asserts the link, and both tests pass.
