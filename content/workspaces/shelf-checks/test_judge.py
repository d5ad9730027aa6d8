import random
import unittest
from itertools import product
from urllib.parse import urlsplit

from shelf import Shelf

HOSTS = ["example.org", "news.example.com"]
PATHS = ["/a", "/A", "/ab", "/a/b", "/c%23", "/c%23d"]
QUERIES = ["", "?p=1", "?p=2"]
FRAGMENTS = ["", "#x", "#y", "#", "#part/2?z"]


def get_page(url):
    """The parts of `url` that identify a page. The shelf may store any spelling of it."""
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower(), parts.path, parts.query


def generate_url_lists():
    """Yields lists of URLs, shortest first, in which pages recur with other fragments and host capitalisation."""
    generator = random.Random(1)
    for url_count in range(1, 9):
        for _ in range(60):
            pages = [[generator.choice(values) for values in (HOSTS, PATHS, QUERIES)] for _ in range(3)]
            yield [
                f"https://{generator.choice([host, host.title()])}{path}{query}{generator.choice(FRAGMENTS)}"
                for host, path, query in generator.choices(pages, k=url_count)
            ]


def save_urls(urls):
    shelf = Shelf()
    for url in urls:
        shelf.add(url)
    return list(shelf.urls)


class Judge(unittest.TestCase):
    def check_property(self, requirement, is_satisfied):
        for urls in generate_url_lists():
            try:
                saved_urls = save_urls(urls)
            except Exception as error:
                error.add_note(f"Raised while adding {urls}")
                raise
            if not is_satisfied([get_page(url) for url in urls], [get_page(url) for url in saved_urls]):
                self.fail(f"After adding {urls}, shelf.urls is {saved_urls}. {requirement}")

    def test_no_page_is_saved_twice(self):
        self.check_property(
            "URLs that differ only in the fragment or the case of the host are one page.",
            lambda added, saved: len(saved) == len(set(saved)),
        )

    def test_the_saved_pages_are_the_added_pages(self):
        self.check_property(
            "Each added page must be saved, with its path and query, and no other page.",
            lambda added, saved: set(saved) == set(added),
        )

    def test_a_fragment_does_not_replace_the_plain_url(self):
        # The visible test requires this.
        for host, path, query, fragment in product(HOSTS, PATHS, QUERIES, FRAGMENTS):
            urls = [f"https://{host}{path}{query}", f"https://{host}{path}{query}{fragment}"]
            self.assertEqual(save_urls(urls), urls[:1], f"After adding {urls}")
