title: Two mountains compared
agent: almanac
prompt: How much higher is Everest than Kilimanjaro?
turns:
  - say: First, Everest.
    calls:
      - search: Everest height
  - say: Next, Kilimanjaro.
    calls:
      - search: Kilimanjaro height
  - say: Now I subtract.
    calls:
      - calculator: 8849 - 5895
  - say: Everest is 2,954 metres higher.
