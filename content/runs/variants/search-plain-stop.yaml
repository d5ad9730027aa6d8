title: Kilimanjaro's height
agent: almanac
noResult: No result.
instruction: If two searches find nothing, say so and stop.
prompt: How tall is Kilimanjaro?
note: One of the agent's facts answers this question. Its search matches a fact only if the fact contains every keyword of the query.
turns:
  - note: The result says that nothing matched, but not why.
    calls:
      - search: how tall is Kilimanjaro
  - note: The model rewords the query, but it keeps the word that prevents a match.
    say: I'll word it differently.
    calls:
      - search: how tall is Mount Kilimanjaro
  - note: Two searches have failed, so the model follows the instruction and stops. The fact was there, but the user does not get it.
    say: I could not find the height of Kilimanjaro.
