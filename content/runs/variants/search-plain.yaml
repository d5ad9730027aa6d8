title: Kilimanjaro's height
agent: almanac
noResult: No result.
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
  - calls:
      - search: Kilimanjaro how tall in metres
  - calls:
      - search: how tall is the Kilimanjaro summit
repeat:
  - note: Each query is new, and nothing tells the model when to give up.
    calls:
      - search: how tall is Kilimanjaro, page {n}
