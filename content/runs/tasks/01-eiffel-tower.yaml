title: Eiffel Tower's height
agent: almanac
prompt: How tall is the Eiffel Tower?
turns:
  - say: I'll look it up.
    calls:
      - search: Eiffel Tower height
  - say: The Eiffel Tower is 330 metres tall.
