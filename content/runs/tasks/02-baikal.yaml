title: Lake Baikal's depth
agent: almanac
prompt: How deep is Lake Baikal?
turns:
  - say: I'll look it up.
    calls:
      - search: Baikal depth
  - say: Lake Baikal is 1,642 metres deep.
