"""Keep saved articles in data/, and search them."""

import json
from pathlib import Path

SAVED = Path("data/saved.jsonl")


def add(url, text, date):
    with SAVED.open("a") as file:
        print(json.dumps([url, text, date]), file=file)


def search(word):
    rows = map(json.loads, SAVED.read_text().splitlines())
    return [url for url, text, _ in rows if word in text]
