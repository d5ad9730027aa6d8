title: Kilimanjaro's height
agent: almanac
noResult: "[]"
prompt: How tall is Kilimanjaro?
note: One of the agent's facts answers this question. Its search matches a fact only if the fact contains every keyword of the query.
turns:
  - note: The stored fact says "height" and not "tall", so nothing matches. The result `[]` does not explain that.
    calls:
      - search: how tall is Kilimanjaro
repeat:
  - note: The model treats the empty result as a temporary fault and sends the same query.
    say: The search returned nothing, so I'll retry it.
    calls:
      - search: how tall is Kilimanjaro
