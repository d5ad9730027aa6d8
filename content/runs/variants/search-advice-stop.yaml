extends: search-advice
instruction: If two searches find nothing, say so and stop.
turns:
  - {}
  - {}
  - note: The second search succeeded, so the instruction did not apply. It only added tokens to each model call.
