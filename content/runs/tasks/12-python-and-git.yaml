title: From Python to Git
agent: almanac
prompt: How many years after Python was Git released?
turns:
  - say: First, Python.
    calls:
      - search: Python first release
  - say: Next, Git.
    calls:
      - search: Git first release
  - say: Now I subtract.
    calls:
      - calculator: 2005 - 1991
  - say: Git came 14 years after Python.
