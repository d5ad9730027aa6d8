import unittest

from shelf import Shelf


def saved(*urls):
    shelf = Shelf()
    for url in urls:
        shelf.add(url)
    return list(shelf.urls)


class Judge(unittest.TestCase):
    def test_a_fragment_makes_no_second_copy(self):
        self.assertEqual(saved("https://example.org/a#x", "https://example.org/a#y"), ["https://example.org/a"])

    def test_different_pages_are_both_kept(self):
        self.assertEqual(len(saved("https://example.org/a?p=1", "https://example.org/a?p=2")), 2)

    def test_hosts_are_still_lower_cased(self):
        self.assertEqual(saved("https://Example.org/A"), ["https://example.org/A"])

    def test_a_fragment_after_the_plain_url_makes_no_second_copy(self):
        self.assertEqual(saved("https://example.org/a", "https://example.org/a#x"), ["https://example.org/a"])

    def test_an_earlier_page_is_recognised_too(self):
        self.assertEqual(len(saved("https://example.org/a", "https://example.org/b", "https://example.org/a#x")), 2)
