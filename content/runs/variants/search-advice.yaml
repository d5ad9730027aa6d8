title: Kilimanjaro's height
agent: almanac
noResult: No fact contains every word of the query. Search again with only the name.
prompt: How tall is Kilimanjaro?
note: One of the agent's facts answers this question. Its search matches a fact only if the fact contains every keyword of the query.
turns:
  - note: The result says why nothing matched and what to try next.
    calls:
      - search: how tall is Kilimanjaro
  - note: The model follows the advice, and the shorter query matches.
    say: I'll search for the name alone.
    calls:
      - search: Kilimanjaro
  - note: The model has the fact, so it answers and the run ends.
    say: Kilimanjaro is 5,895 metres tall.
