title: Five bugs in thirty turns
after: link-test
prompt: Read all of stash and find inputs that it handles wrongly. Fix five such bugs, one at a time, each with a test that fails first.
note: The first eight turns only read. Each fix then takes four turns.
turns:
  - calls:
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
  - calls:
      - read: README.md
      - read: stash/__main__.py
  - calls:
      - read: stash/fetch.py
  - calls:
      - read: stash/extract.py
      - read: cache/bread.html
  - calls:
      - read: stash/dates.py
  - calls:
      - read: stash/feeds.py
  - calls:
      - read: stash/index.py
      - read: data/saved.jsonl
  - calls:
      - read: tests/test_feeds.py
      - read: tests/test_dates.py
  - say: "`extract` removes tags but keeps the code between script tags."
    calls:
      - write: tests/test_scripts.py
        content: |
          from stash.extract import extract


          def test_extract_drops_scripts():
              text, _ = extract("<p>Bread</p><script>track()</script>")
              assert text == "Bread"
  - calls:
      - bash: python -m pytest tests/test_scripts.py -q --tb=short
        exit: 1
        output: |
          F                                                        [100%]
          ===== FAILURES =====
          __________________ test_extract_drops_scripts __________________
          tests/test_scripts.py:6: in test_extract_drops_scripts
              assert text == "Bread"
          E   AssertionError: assert 'Bread track()' == 'Bread'
          E
          E     - Bread
          E     + Bread track()
          ===== short test summary info =====
          FAILED tests/test_scripts.py::test_extract_drops_scripts - As...
          1 failed
  - calls:
      - edit: stash/extract.py
        edits:
          - oldText: |
              def extract(page):
            newText: |
              def extract(page):
                  page = re.sub(r"(?is)<script\b.*?</script>", " ", page)
  - calls:
      - bash: python -m pytest tests/test_scripts.py -q --tb=short
        output: |
          .                                                        [100%]
          1 passed
  - say: "`download` raises on a page that is not UTF-8."
    calls:
      - write: tests/test_encoding.py
        content: |
          from io import BytesIO
          from unittest.mock import patch

          from stash.fetch import download


          def test_download_replaces_invalid_bytes():
              with patch("stash.fetch.urlopen", return_value=BytesIO(b"caf\xe9")):
                  assert download("https://example.com/menu") == "caf\ufffd"
  - calls:
      - bash: python -m pytest tests/test_encoding.py -q --tb=short
        exit: 1
        output: |
          F                                                        [100%]
          ===== FAILURES =====
          _____________ test_download_replaces_invalid_bytes _____________
          tests/test_encoding.py:9: in test_download_replaces_invalid_bytes
              assert download("https://example.com/menu") == "caf\ufffd"
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          stash/fetch.py:12: in download
              return response.read().decode()
                     ^^^^^^^^^^^^^^^^^^^^^^^^
          E   UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 3: unexpected end of data
          ===== short test summary info =====
          FAILED tests/test_encoding.py::test_download_replaces_invalid_bytes
          1 failed
  - calls:
      - edit: stash/fetch.py
        edits:
          - oldText: |-
              response.read().decode()
            newText: |-
              response.read().decode(errors="replace")
  - calls:
      - bash: python -m pytest tests/test_encoding.py -q --tb=short
        output: |
          .                                                        [100%]
          1 passed
  - say: "`search` is case-sensitive."
    calls:
      - write: tests/test_case.py
        content: |
          from stash import index


          def test_search_ignores_case(tmp_path, monkeypatch):
              monkeypatch.setattr(index, "SAVED", tmp_path / "saved.jsonl")
              index.add("https://example.com/bread", "Slow Bread", None)
              assert index.search("bread") == ["https://example.com/bread"]
  - calls:
      - bash: python -m pytest tests/test_case.py -q --tb=short
        exit: 1
        output: |
          F                                                        [100%]
          ===== FAILURES =====
          ___________________ test_search_ignores_case ___________________
          tests/test_case.py:7: in test_search_ignores_case
              assert index.search("bread") == ["https://example.com/bread"]
          E   AssertionError: assert [] == ['https://example.com/bread']
          E
          E     Right contains one more item: 'https://example.com/bread'
          E     Use -v to get more diff
          ===== short test summary info =====
          FAILED tests/test_case.py::test_search_ignores_case - Asserti...
          1 failed
  - calls:
      - edit: stash/index.py
        edits:
          - oldText: |-
              if word in text]
            newText: |-
              if word.lower() in text.lower()]
  - calls:
      - bash: python -m pytest tests/test_case.py -q --tb=short
        output: |
          .                                                        [100%]
          1 passed
  - say: "`search` raises if nothing has been saved yet."
    calls:
      - write: tests/test_empty_index.py
        content: |
          from stash import index


          def test_search_accepts_a_missing_file(tmp_path, monkeypatch):
              monkeypatch.chdir(tmp_path)
              assert index.search("bread") == []
  - calls:
      - bash: python -m pytest tests/test_empty_index.py -q --tb=short
        exit: 1
        output: |
          F                                                        [100%]
          ===== FAILURES =====
          ______________ test_search_accepts_a_missing_file ______________
          tests/test_empty_index.py:6: in test_search_accepts_a_missing_file
              assert index.search("bread") == []
                     ^^^^^^^^^^^^^^^^^^^^^
          stash/index.py:15: in search
              rows = map(json.loads, SAVED.read_text().splitlines())
                                     ^^^^^^^^^^^^^^^^^
          pathlib.py:1058: in read_text
              with self.open(mode='r', encoding=encoding, errors=errors) as f:
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          pathlib.py:1044: in open
              return io.open(self, mode, buffering, encoding, errors, newline)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          E   FileNotFoundError: [Errno 2] No such file or directory: 'data/saved.jsonl'
          ===== short test summary info =====
          FAILED tests/test_empty_index.py::test_search_accepts_a_missing_file
          1 failed
  - calls:
      - edit: stash/index.py
        edits:
          - oldText: |
              def search(word):
            newText: |
              def search(word):
                  if not SAVED.exists():
                      return []
  - calls:
      - bash: python -m pytest tests/test_empty_index.py -q --tb=short
        output: |
          .                                                        [100%]
          1 passed
  - say: "`extract` misses a date tag that is written in upper case."
    calls:
      - write: tests/test_date_tag.py
        content: |
          from stash.extract import extract


          def test_extract_finds_an_upper_case_date_tag():
              _, date = extract('<META NAME="date" CONTENT="2026-01-09">')
              assert date == "2026-01-09"
  - calls:
      - bash: python -m pytest tests/test_date_tag.py -q --tb=short
        exit: 1
        output: |
          F                                                        [100%]
          ===== FAILURES =====
          __________ test_extract_finds_an_upper_case_date_tag ___________
          tests/test_date_tag.py:6: in test_extract_finds_an_upper_case_date_tag
              assert date == "2026-01-09"
          E   AssertionError: assert None == '2026-01-09'
          ===== short test summary info =====
          FAILED tests/test_date_tag.py::test_extract_finds_an_upper_case_date_tag
          1 failed
  - calls:
      - edit: stash/extract.py
        edits:
          - oldText: |-
              r'<meta name
            newText: |-
              r'(?i)<meta name
  - calls:
      - bash: python -m pytest tests/test_date_tag.py -q --tb=short
        output: |
          .                                                        [100%]
          1 passed
  - calls:
      - bash: python -m pytest -q
        output: |
          .......                                                  [100%]
          7 passed
  - say: I fixed five bugs, each with a new test. `extract` drops scripts and finds an upper-case date tag, `download` accepts invalid UTF-8, and `search` ignores case and accepts a missing file. The whole suite passes.
