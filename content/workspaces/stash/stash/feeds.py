"""Read an Atom feed, so that each entry can be saved."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass

from stash.fetch import download


@dataclass
class Article:
    title: str
    link: str
    published: str


def fetch_feed(url, get=download):
    """Return the feed's entries as articles, in order.

    Tests pass their own `get`, and so need no network.
    """
    root = ET.fromstring(get(url))
    articles = []
    for entry in root.iter("entry"):
        article = Article(
            title=entry.findtext("title", ""),
            link=entry.get("link", ""),
            published=entry.findtext("updated", ""),
        )
        articles.append(article)
    return articles
