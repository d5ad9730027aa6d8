title: A helpful error
agent: almanac
helpfulErrors: true
prompt: How deep is Lake Baikal?
note: When the model asks for a tool that does not exist, this loop lists the tools that do.
turns:
  - note: The model asks for `lookup`, and the error names the two tools that it can use.
    calls:
      - tool: lookup
        args: { query: Baikal depth }
        fails: true
  - note: The model takes the correct name from the error.
    calls:
      - search: Baikal depth
  - say: Lake Baikal is 1,642 metres deep.
