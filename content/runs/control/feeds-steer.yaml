extends: feeds-fix
inheritTurns: 3
title: The feeds fix, with an unneeded helper
prompt: fetch_feed finds no entries in the Atom sample, so test_fetch_feed_parses_entries fails. Fix it.
note: "Each turn has two steps here: the model writes a response, and its tool calls run."
turns:
  - note: The model starts by reading the parser and its test.
    calls:
      - note: null
      - note: null
  - note: The first edit adds the namespace to the lookup of entries.
  - note: The model runs the test. When you see the result, the next turn will have started.
  - id: announce-helper
    note: The model announces a helper. If you steer in this turn, it will not write one.
    say: The other lookups need the namespace too. I'll re-read the file, then write a generic XML helper for this.
    calls:
      - read: stash/feeds.py
  - id: helper
    note: This turn writes the helper. A steering message would arrive after the file exists.
    calls:
      - write: stash/xml_helper.py
        content: |
          """Namespace-aware access to any XML document."""


          class Node:
              def __init__(self, element):
                  self.element = element
                  self.prefix = element.tag.rpartition("}")[0] + "}"

              def child(self, name):
                  return self.element.find(self.prefix + name)

              def text(self, name, default=""):
                  found = self.child(name)
                  return default if found is None else found.text

              def attribute(self, name, key, default=""):
                  found = self.child(name)
                  return default if found is None else found.get(key)
  - id: use-helper
    note: The helper is on disk, and this edit makes the parser depend on it.
    calls:
      - edit: stash/feeds.py
        edits:
          - oldText: &plain-import |
              from stash.fetch import download
            newText: &helper-import |
              from stash.fetch import download
              from stash.xml_helper import Node
          - oldText: &blind |2
                          title=entry.findtext("title", ""),
                          link=entry.get("link", ""),
                          published=entry.findtext("updated", ""),
            newText: &helped |2
                          title=Node(entry).text("title"),
                          link=Node(entry).attribute("link", "href"),
                          published=Node(entry).text("updated"),
  - note: The test will pass, because it cannot tell that the helper is unnecessary.
    calls:
      - &green
        bash: python -m pytest tests/test_feeds.py -v
        output: |
          ===== test session starts =====
          collecting ... collected 1 item

          tests/test_feeds.py::test_fetch_feed_parses_entries PASSED [100%]

          ===== 1 passed =====
  - note: This is the closing answer. A message that you send now still starts another turn.
    say: The test passes. I added `stash/xml_helper.py`, which handles namespaces for any XML document.
offers:
  - text: Use plain ElementTree with the namespace spelled out. No helper, no dependency.
    ifRepeated: The parser already uses plain ElementTree, with no helper and no dependency.
    replies:
      - by: announce-helper
        turns:
          - note: Your message arrived early, so the model does not plan a helper.
            say: The other lookups need the namespace too. I'll re-read the file.
            calls:
              - read: stash/feeds.py
          - &plain-turn
            note: Your message arrived in time, so the model fixes the lookups without a helper.
            say: No helper, then. I'll spell the namespace out.
            calls:
              - &plain-fix
                edit: stash/feeds.py
                edits:
                  - oldText: *blind
                    newText: &plain |2
                                  title=entry.findtext(atom + "title", ""),
                                  link=entry.find(atom + "link").get("href"),
                                  published=entry.findtext(atom + "updated", ""),
          - &check
            calls:
              - *green
          - &plain-answer
            say: Every lookup uses the Atom namespace, with plain ElementTree. The test passes.
      - by: helper
        turns:
          - *plain-turn
          - *check
          - *plain-answer
      - by: use-helper
        turns:
          - note: The helper was written before your message arrived, so the model spends a turn removing it.
            say: I have already written the helper. I'll remove it.
            calls:
              - &remove
                bash: rm stash/xml_helper.py
                output: ""
                changes:
                  stash/xml_helper.py: null
          - calls:
              - *plain-fix
          - *check
          - *plain-answer
      - turns:
          - note: The parser already uses the helper, so the model must change the parser and delete the file.
            say: I'll take the helper out again.
            calls:
              - edit: stash/feeds.py
                edits:
                  - oldText: *helper-import
                    newText: *plain-import
                  - oldText: *helped
                    newText: *plain
              - *remove
          - *check
          - *plain-answer
  - text: Once it is green, update the README's list of known failures.
    ifRepeated: The README already lists no known failures.
    replies:
      - resume: true
        turns:
          - note: This scripted model starts on the README at once, whether or not the test passes.
            calls:
              - read: README.md
          - calls:
              - edit: README.md
                edits:
                  - oldText: |
                      - test_parse_date_accepts_rfc_2822
                      - test_fetch_feed_parses_entries
                    newText: |
                      None.
          - say: The README now lists no known failures.
goals:
  - id: "The test passes, and the helper file is never written."
    text: Make the test pass without the helper being written.
    hint: Steer during turn 4, when the model announces the helper. If it is already writing the file, abort and then send the message.
    happens: { passes: pytest }
    never:
      - changes: stash/xml_helper.py
  - id: "The README changes only after the test is green."
    text: Have the README updated only after the test passes.
    hint: Send the README message with Follow up (Alt+Enter), so that it waits for the closing answer.
    happens: { changes: README.md }
    after: { passes: pytest }
