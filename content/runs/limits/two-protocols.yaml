title: One task, two protocols
agent: almanac
prompt: How many kilometres are three marathons?
note: Step through this run once with native tool calls and once with Thought/Action text.
turns:
  - note: A native tool call arrives as structured data. With Thought/Action text, the loop has to parse it out of the response.
    say: I need the length of one marathon.
    calls:
      - search: marathon length
  - note: With Thought/Action text, this tool call takes two model calls, because the first response has no `Action:` line.
    say: Now I multiply by three.
    garbled: "Thought: Now I multiply by three. I will use the calculator on 42.195 * 3."
    calls:
      - calculator: 42.195 * 3
  - say: Three marathons are 126.585 kilometres.
