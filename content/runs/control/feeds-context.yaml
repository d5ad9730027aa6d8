# The context lesson shows this run under the id feeds-fix, so its steps must match those of that run.
title: The context of the feeds fix
after: date-review
prompt: fetch_feed finds no entries in the Atom sample, so test_fetch_feed_parses_entries fails. Fix it and change nothing else.
note: The first model call receives only the fixed part and your prompt.
turns:
  - note: The model asks for two files. Their text will be in the context from the next model call onward.
    calls:
      - read: stash/feeds.py
      - read: tests/test_feeds.py
  - note: This model call receives both files. The edit that it returns is added to the transcript too.
    say: The feed declares the Atom namespace, which ElementTree adds to every tag.
    calls:
      - edit: stash/feeds.py
        edits:
          - oldText: |2
                  for entry in root.iter("entry"):
            newText: |2
                  atom = "{http://www.w3.org/2005/Atom}"
                  for entry in root.iter(atom + "entry"):
  - note: The edit's result is one line, but its old and new text are sent again as the tool call's arguments.
    calls:
      - bash: python -m pytest tests/test_feeds.py -v
        exit: 1
        output: |
          ===== test session starts =====
          collecting ... collected 1 item

          tests/test_feeds.py::test_fetch_feed_parses_entries FAILED [100%]

          ===== FAILURES =====
          ________________ test_fetch_feed_parses_entries ________________

              def test_fetch_feed_parses_entries():
                  articles = fetch_feed("https://example.com/feed", sample)

                  assert len(articles) == 1
          >       assert articles[0].title == "Hello"
          E       AssertionError: assert '' == 'Hello'
          E
          E         - Hello

          tests/test_feeds.py:27: AssertionError
          ===== short test summary info =====
          FAILED tests/test_feeds.py::test_fetch_feed_parses_entries - ...
          ===== 1 failed =====
  - note: The output of the failed test is now in the context. The model asks for `feeds.py` a second time.
    say: The entry is found, but its fields are not. I'll look at the other lookups.
    calls:
      - read: stash/feeds.py
  - note: The context now contains two versions of `feeds.py`, because a new read does not replace an earlier one.
    say: Each field needs the namespace too. And the URL is the `href` of a `<link>` inside the entry.
    calls:
      - edit: stash/feeds.py
        edits:
          - oldText: |2
                          title=entry.findtext("title", ""),
                          link=entry.get("link", ""),
                          published=entry.findtext("updated", ""),
            newText: |2
                          title=entry.findtext(atom + "title", ""),
                          link=entry.find(atom + "link").get("href"),
                          published=entry.findtext(atom + "updated", ""),
  - note: The bug is fixed on disk, but this model call still receives the old test failure.
    calls:
      - bash: python -m pytest tests/test_feeds.py -v
        output: |
          ===== test session starts =====
          collecting ... collected 1 item

          tests/test_feeds.py::test_fetch_feed_parses_entries PASSED [100%]

          ===== 1 passed =====
  - note: The model receives the whole transcript once more, including both copies of `feeds.py`, to write a short answer.
    say: Every lookup now uses the Atom namespace, and the link comes from the `href` of `<link>`. The test passes.
