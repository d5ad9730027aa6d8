"""Save each URL that is given on the command line."""

import sys
from concurrent.futures import ThreadPoolExecutor

from stash import index
from stash.dates import parse_date
from stash.extract import extract
from stash.fetch import download


def save(url):
    text, date = extract(download(url))
    index.add(url, text, date and parse_date(date).isoformat())


with ThreadPoolExecutor() as background:
    list(background.map(save, sys.argv[1:]))
