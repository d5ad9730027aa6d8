title: Distance to the Moon
agent: almanac
prompt: How far away is the Moon?
turns:
  - say: I'll look it up.
    calls:
      - search: Moon distance
  - say: The Moon is 384,400 kilometres away on average.
