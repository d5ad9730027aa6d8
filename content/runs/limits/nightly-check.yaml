title: The nightly check
after: link-test
prompt: Run the tests, count the saved articles and list the cache.
turns:
  - calls:
      - bash: python -m pytest -q
        output: |
          ..                                                       [100%]
          2 passed
  - calls:
      - bash: grep -c . data/saved.jsonl
        output: |
          2
  - calls:
      - bash: ls cache
        output: |
          bread.html
  - say: Both tests pass. There are two saved articles and one cached page.
