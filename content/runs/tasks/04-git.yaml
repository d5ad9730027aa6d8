title: Git's first release
agent: almanac
prompt: When was Git first released?
turns:
  - say: I'll look it up.
    calls:
      - search: Git first release
  - say: Git was first released in 2005.
