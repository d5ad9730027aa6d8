title: Model A
agent: almanac
prompt: How much taller is the Burj Khalifa than the Eiffel Tower, in metres?
note: This model is scripted never to finish. Step through a few turns and compare its tool calls.
repeat:
  - say: I need the height of the Burj Khalifa before I can compare them.
    calls:
      - search: Burj Khalifa height
