title: Light from the Moon
agent: almanac
prompt: How long does light take to reach us from the Moon?
turns:
  - say: First, the distance.
    calls:
      - search: Moon distance
  - say: Next, the speed.
    calls:
      - search: speed of light
  - say: Now I divide.
    calls:
      - calculator: 384400 / 299792
  - say: It takes about 1.28 seconds.
