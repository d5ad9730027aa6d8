title: Model C
agent: almanac
prompt: How much taller is the Burj Khalifa than the Eiffel Tower, in metres?
note: This model is scripted never to finish. Step through a few turns and compare its tool calls.
repeat:
  - say: Perhaps the answer is listed somewhere. I'll try page {n}.
    ms: 3500
    calls:
      - search: tallest towers compared, page {n}
