"""Feeds are parsed from a sample, with no network."""

from stash.feeds import fetch_feed

SAMPLE = """\
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Example</title>
  <updated>2026-03-14T09:00:00Z</updated>
  <entry>
    <title>Hello</title>
    <link href="https://example.com/hello"/>
    <id>urn:example:hello</id>
    <updated>2026-03-14T09:00:00Z</updated>
  </entry>
</feed>
"""


def sample(url):
    return SAMPLE


def test_fetch_feed_parses_entries():
    articles = fetch_feed("https://example.com/feed", sample)

    assert len(articles) == 1
    assert articles[0].title == "Hello"
