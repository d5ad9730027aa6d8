title: A tool from an MCP server
origin: captured
prompt: Which issues are open for the read-it-later service?
note: The downloaded agent recorded this run with a scripted model, and a server written with the official SDK.
turns:
  - note: The model guesses the name of the project, and the server returns an error result.
    calls:
      - tool: mcp__tracker__issues_list
        args:
          project: read-it-later
        exit: 1
        output: 'Error: No project is named "read-it-later". The projects are: stash.'
  - note: The model takes the correct name from the error.
    calls:
      - tool: mcp__tracker__issues_list
        args:
          project: stash
        output: |-
          #12 Atom feeds have no entries
          #15 Dates without a time zone are rejected
  - say: "Two issues are open: #12, about Atom feeds, and #15, about dates without a time zone."
