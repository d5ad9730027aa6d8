title: A question about stash
workspace: stash
prompt: What does this service do, and where do its dates come from? Don't change anything.
note: You ask a question. The model receives it with a list of tools, and has seen none of your files.
turns:
  - note: The model cannot answer yet, so it asks to list the files, print the start of any README and search for “date”. Pi runs the command and appends the output.
    say: I'll look at the project and search for dates.
    calls:
      - bash: ls && head -4 README* && grep -rnw date . | sort
        output: |
          README.md
          cache
          data
          stash
          tests
          # stash

          A self-hosted read-it-later service. It saves a URL, fetches the
          page in the background, extracts the text and indexes it.
          ./stash/__main__.py:13:    text, date = extract(download(url))
          ./stash/__main__.py:14:    index.add(url, text, date and parse_date(date).isoformat())
          ./stash/dates.py:1:"""Turn the date that a page gives into a datetime."""
          ./stash/extract.py:10:    return " ".join(words), date and date[1]
          ./stash/extract.py:1:"""Get the text and the date out of a page."""
          ./stash/extract.py:8:    date = re.search(r'<meta name="date" content="(.*?)"', page)
          ./stash/index.py:11:        print(json.dumps([url, text, date]), file=file)
          ./stash/index.py:9:def add(url, text, date):
  - note: The search found `stash/dates.py`, so the model asks to read it. It did not know that file name a turn ago.
    calls:
      - read: stash/dates.py
  - note: This response has text and no tool call, so the run ends.
    say: >-
      stash is a read-it-later service: it saves a URL, fetches the page, extracts the text and indexes it. Each page's
      date comes from a `<meta>` tag and goes through `parse_date` in `stash/dates.py`. That accepts ISO dates only and
      has no fallback, so any other format raises an error.
