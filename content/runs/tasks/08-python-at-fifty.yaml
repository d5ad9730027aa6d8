title: Python at fifty
agent: almanac
prompt: In which year will Python be fifty?
turns:
  - say: First I need its first release.
    calls:
      - search: Python first release
  - say: Now I add fifty.
    calls:
      - calculator: 1991 + 50
  - say: Python will be fifty in 2041.
