title: Model B
agent: almanac
prompt: How much taller is the Burj Khalifa than the Eiffel Tower, in metres?
note: This model is scripted never to finish. Step through a few turns and compare its tool calls.
repeat:
  - say: I should check the first height.
    calls:
      - search: Burj Khalifa height
  - say: I should check the second height.
    calls:
      - search: Eiffel Tower height
