title: A bare error
agent: almanac
prompt: How deep is Lake Baikal?
note: The model makes the same mistake, and this loop returns the error text that Pi uses.
turns:
  - note: The error is accurate, but it does not say which tools exist.
    calls:
      - tool: lookup
        args: { query: Baikal depth }
        fails: true
  - note: This scripted model guesses another name, which also fails.
    calls:
      - tool: web_search
        args: { query: Baikal depth }
        fails: true
  - note: The third name is correct. The second guess cost one extra model call.
    calls:
      - search: Baikal depth
  - say: Lake Baikal is 1,642 metres deep.
