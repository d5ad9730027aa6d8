title: Three new tests, in one window
after: link-test
prompt: Read all of stash, then write tests for extract.py, fetch.py and index.py. No test may use the network or change data/.
note: Each column is one model call. The first contains the fixed part and your prompt.
compaction:
  window: 3800
  reserve: 400
  keep: 200
  summaries:
    - "Goal: tests for extract.py, fetch.py and index.py, with no network and no change to data/. Read: every module and both old tests. Written: tests/test_extract.py and tests/test_fetch.py, which pass, and tests/test_index.py. Next: run that file, then the suite."
turns:
  - note: The model asks for a search. The result will be part of the next column.
    calls:
      - bash: grep -nE '^(def|class|from|import) ' stash/*.py tests/*.py
        output: |
          stash/__main__.py:3:import sys
          stash/__main__.py:4:from concurrent.futures import ThreadPoolExecutor
          stash/__main__.py:6:from stash import index
          stash/__main__.py:7:from stash.dates import parse_date
          stash/__main__.py:8:from stash.extract import extract
          stash/__main__.py:9:from stash.fetch import download
          stash/__main__.py:12:def save(url):
          stash/dates.py:3:from datetime import datetime
          stash/dates.py:4:from email.utils import parsedate_to_datetime
          stash/dates.py:7:def parse_date(text):
          stash/extract.py:3:import html
          stash/extract.py:4:import re
          stash/extract.py:7:def extract(page):
          stash/feeds.py:3:import xml.etree.ElementTree as ET
          stash/feeds.py:4:from dataclasses import dataclass
          stash/feeds.py:6:from stash.fetch import download
          stash/feeds.py:10:class Article:
          stash/feeds.py:16:def fetch_feed(url, get=download):
          stash/fetch.py:3:from urllib.request import urlopen
          stash/fetch.py:8:def download(url):
          stash/index.py:3:import json
          stash/index.py:4:from pathlib import Path
          stash/index.py:9:def add(url, text, date):
          stash/index.py:14:def search(word):
          tests/test_dates.py:1:from stash.dates import parse_date
          tests/test_dates.py:4:def test_parse_date_accepts_rfc_2822():
          tests/test_feeds.py:3:from stash.feeds import fetch_feed
          tests/test_feeds.py:19:def sample(url):
          tests/test_feeds.py:23:def test_fetch_feed_parses_entries():
  - note: The search result is now in the context, and Pi sends it again in each model call until it compacts.
    calls:
      - read: README.md
      - read: stash/__main__.py
  - note: Each column contains the previous one, plus a response and its tool results.
    calls:
      - read: stash/feeds.py
      - read: stash/dates.py
  - note: Each model call adds a whole column to the running total, so the line gets steeper.
    say: I'll see how the existing tests are written.
    calls:
      - read: tests/test_feeds.py
      - read: tests/test_dates.py
  - note: Tool results make up most of the transcript. Your prompt is the thin block above the fixed part.
    calls:
      - read: stash/extract.py
      - read: cache/bread.html
  - note: The model writes a file. Its text is an argument of the tool call, so it is added to the transcript too.
    calls:
      - write: tests/test_extract.py
        content: |
          """Pages are given as strings, with no network."""

          from stash.extract import extract


          def test_extract_drops_tags():
              text, _ = extract("<h1>Slow Bread</h1><p>at <b>home</b></p>")
              assert text == "Slow Bread at home"


          def test_extract_decodes_entities():
              text, _ = extract("<p>Salt &amp; flour</p>")
              assert text == "Salt & flour"


          def test_extract_finds_the_date():
              _, date = extract('<meta name="date" content="2026-01-09">')
              assert date == "2026-01-09"


          def test_extract_allows_a_page_without_a_date():
              _, date = extract("<p>Undated</p>")
              assert date is None
  - note: The new block in the model's colour is the test file, which Pi sends back to the model that wrote it.
    calls:
      - bash: python -m pytest tests/test_extract.py -q
        output: |
          ....                                                     [100%]
          4 passed
  - note: The transcript is now larger than the fixed part.
    calls:
      - read: stash/fetch.py
  - note: The model no longer needs the first search result, but it still receives it.
    calls:
      - write: tests/test_fetch.py
        content: |
          """urlopen is replaced by a mock, so there is no network."""

          from io import BytesIO
          from unittest.mock import patch

          import pytest

          from stash.fetch import RETRIES, download

          URL = "https://example.com/hello"


          def test_download_decodes_the_body():
              with patch("stash.fetch.urlopen", return_value=BytesIO(b"Hello")):
                  assert download(URL) == "Hello"


          def test_download_retries_after_an_error():
              outcomes = [OSError(), BytesIO(b"Hello")]
              with patch("stash.fetch.urlopen", side_effect=outcomes):
                  assert download(URL) == "Hello"


          def test_download_raises_after_the_last_retry():
              with patch("stash.fetch.urlopen", side_effect=OSError) as urlopen:
                  with pytest.raises(OSError):
                      download(URL)
              assert urlopen.call_count == RETRIES + 1
  - note: The second test file is now part of the context.
    calls:
      - bash: python -m pytest tests/test_fetch.py -q
        output: |
          ...                                                      [100%]
          3 passed
  - note: Pi compares the size of the context with the threshold between turns.
    calls:
      - read: stash/index.py
      - read: data/saved.jsonl
  - note: This model call is below the threshold. The file that the model writes will take the context above it.
    say: "`add` appends to `data/saved.jsonl`, so these tests need a temporary file."
    calls:
      - write: tests/test_index.py
        content: |
          """The index is kept in a temporary file, so data/ is not changed."""

          import pytest

          from stash import index


          @pytest.fixture(autouse=True)
          def use_temporary_index(tmp_path, monkeypatch):
              monkeypatch.setattr(index, "SAVED", tmp_path / "saved.jsonl")


          def test_search_finds_an_added_article():
              index.add("https://example.com/bread", "Slow bread", None)
              index.add("https://example.com/tides", "Two tides", None)
              assert index.search("bread") == ["https://example.com/bread"]


          def test_search_returns_nothing_for_an_unknown_word():
              index.add("https://example.com/bread", "Slow bread", None)
              assert index.search("tides") == []
  - note: Pi has compacted. A summary replaces the older messages, including your prompt. The dashed outline shows the size without compaction.
    calls:
      - bash: python -m pytest tests/test_index.py -q
        output: |
          ..                                                       [100%]
          2 passed
  - note: The running total rises more slowly now, but it still includes every token that was sent earlier.
    calls:
      - bash: python -m pytest -q
        output: |
          ...........                                              [100%]
          11 passed
  - note: The summary names the first two test files but not their tests, so the model has to look those up.
    calls:
      - bash: grep -n '^def test' tests/test_extract.py tests/test_fetch.py
        output: |
          tests/test_extract.py:6:def test_extract_drops_tags():
          tests/test_extract.py:11:def test_extract_decodes_entities():
          tests/test_extract.py:16:def test_extract_finds_the_date():
          tests/test_extract.py:21:def test_extract_allows_a_page_without_a_date():
          tests/test_fetch.py:13:def test_download_decodes_the_body():
          tests/test_fetch.py:18:def test_download_retries_after_an_error():
          tests/test_fetch.py:24:def test_download_raises_after_the_last_retry():
  - note: In total, the run sent many times more tokens than its window holds.
    say: I added nine tests. Four cover tags, entities and dates in `extract`, three cover the body and retries in `download`, and two cover the index. The whole suite passes.
