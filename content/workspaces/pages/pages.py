"""Show the reading list a page at a time. Pages count from 1."""

SIZE = 10


def page(items, number):
    start = number * SIZE
    return items[start : start + SIZE]


def page_count(items):
    return len(items) // SIZE
