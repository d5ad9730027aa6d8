title: Everest in feet
agent: almanac
prompt: How high is Everest in feet, at 0.3048 metres a foot?
turns:
  - say: First I need its height in metres.
    calls:
      - search: Everest height
  - say: Now I convert it.
    calls:
      - calculator: 8849 / 0.3048
  - say: Everest is about 29,032 feet high.
