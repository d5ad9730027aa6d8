title: Half a marathon
agent: almanac
prompt: How long is half a marathon?
turns:
  - say: First I need the whole distance.
    calls:
      - search: marathon length
  - say: Now I halve it.
    calls:
      - calculator: 42.195 / 2
  - say: Half a marathon is 21.0975 kilometres.
