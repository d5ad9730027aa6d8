"""Turn the date that a page gives into a datetime."""

from datetime import datetime


def parse_date(text):
    return datetime.fromisoformat(text.strip())
