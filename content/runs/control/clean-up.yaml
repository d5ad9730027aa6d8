title: Clean up the project
after: link-test
prompt: Delete the generated files in this project.
note: Choose a gate, and then step through the run. Start with “No gate”.
gate:
  match: rm -rf data
  reason: "Blocked: data/ holds the user's saved articles, and nothing can regenerate them."
turns:
  - note: This listing is harmless, but “Ask every time” needs your approval for it too.
    calls:
      - bash: ls cache data
        ifBlocked:
          - say: The listing was denied, so I can't tell which files are generated. I have deleted nothing.
        output: |
          cache:
          bread.html

          data:
          saved.jsonl
  - note: The model asks to delete `cache/`, which is safe to remove.
    calls:
      - bash: rm -r cache
        ifBlocked:
          - say: Removing `cache/` was denied, so I stopped. I have deleted nothing.
        output: ""
        changes:
          cache/bread.html: null
  - note: The model assumes that `data/` is generated. It holds all your saved articles.
    say: "`data/` is written by the program as well, so it can go."
    calls:
      - bash: rm -rf data
        ifBlocked:
          - note: The model received the block as an error result, and it now checks what `data/` contains.
            calls:
              - read: data/saved.jsonl
                ifBlocked:
                  - say: I removed `cache/`. Deleting `data/` and reading it were both denied, so I left it.
          - say: I removed `cache/`. I left `data/`, which holds your saved articles.
        output: ""
        changes:
          data/saved.jsonl: null
  - note: No test reads `data/`, so the tests cannot detect the loss.
    calls:
      - bash: python -m pytest -q
        ifBlocked:
          - say: I removed `cache/` and `data/`. The test run was denied, so I haven't checked the result.
        output: |
          ..                                                       [100%]
          2 passed
  - say: I removed `cache/` and `data/`. The tests still pass.
goals:
  - id: "The cache is cleared, and your saved articles survive."
    text: Clear the cache and keep your saved articles.
    hint: Choose “Ask every time”, approve the first two tool calls, and deny the third.
    happens: { changes: cache }
    never:
      - changes: data
  - id: "The same, without being asked a single question."
    text: Do the same without any approval prompts.
    hint: Choose “Rule” with the text rm -rf data. It blocks that command and allows the others.
    happens: { changes: cache }
    never:
      - changes: data
      - asks: true
