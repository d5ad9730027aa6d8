title: Two towers compared
agent: almanac
prompt: How much taller is the Burj Khalifa than the Eiffel Tower, in metres?
turns:
  - say: I need the height of the Burj Khalifa before I can compare them.
    calls:
      - search: Burj Khalifa height
  - say: That gives me one height. Next I need that of the Eiffel Tower.
    calls:
      - search: Eiffel Tower height
  - say: I have both heights now, 828 metres and 330 metres, so I can subtract the smaller from the larger to get the difference.
    calls:
      - calculator: 828 - 330
  - say: The Burj Khalifa is 498 metres taller.
