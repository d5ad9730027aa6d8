title: Kilimanjaro's height
agent: almanac
noResult: "[]"
instruction: If two searches find nothing, say so and stop.
prompt: How tall is Kilimanjaro?
note: One of the agent's facts answers this question. Its search matches a fact only if the fact contains every keyword of the query.
turns:
  - note: The stored fact says "height" and not "tall", so nothing matches. The result `[]` does not explain that.
    calls:
      - search: how tall is Kilimanjaro
  - note: The model retries the same query once.
    say: The search returned nothing, so I'll retry it.
    calls:
      - search: how tall is Kilimanjaro
  - note: Two searches have failed, so the model follows the instruction and stops. The fact was there, but the user does not get it.
    say: I could not find the height of Kilimanjaro.
