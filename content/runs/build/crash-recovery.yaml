title: A crash in mid-batch
origin: captured
prompt: Subscribe to https://example.org/atom.xml.
note: The downloaded agent recorded this run with a scripted model. Its process was killed during the second turn.
turns:
  - note: The feed is not in the list yet.
    calls:
      - tool: read
        args:
          path: feeds.txt
        output: |
          https://example.com/rss.xml
  - note: The process was killed while the script ran. The agent added both results when it resumed.
    calls:
      - bash: sh subscribe.sh https://example.org/atom.xml
        exit: 1
        output: The agent stopped before it saved this result, so the tool call may or may not have run. Check its effects before you repeat it.
      - tool: read
        args:
          path: feeds.txt
        output: |
          https://example.com/rss.xml
          https://example.org/atom.xml
  - note: This response followed the prompt “Continue.”, which was sent after the resume and is not shown.
    say: "`feeds.txt` already has the new feed, so I did not run the script again."
