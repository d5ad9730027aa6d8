title: A survey for bugs
after: link-test
prompt: Read all of stash and report five inputs that it handles wrongly. Quote the code to change. Do not edit any file.
note: This run is the subagent. Its prompt is all that it knows of the task.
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
  - note: Only this answer is returned to the main agent.
    say: |-
      1. stash/extract.py: `def extract(page):` returns (text, date), and the text includes the code in script tags.
      2. stash/fetch.py: `download(url)` calls `urlopen`, and `response.read().decode()` raises on invalid UTF-8.
      3. stash/index.py: `if word in text]` makes search case-sensitive. `add(url, text, date)` appends to `SAVED`.
      4. stash/index.py: `def search(word):` raises if `SAVED`, the relative path data/saved.jsonl, is missing.
      5. stash/extract.py: the pattern `r'<meta name="date" content="(.*?)"'` misses an upper-case tag.
      The tests are pytest functions in tests/.
