title: A marathon's length
agent: almanac
prompt: How long is a marathon?
turns:
  - say: I'll look it up.
    calls:
      - search: marathon length
  - say: A marathon is 42.195 kilometres.
