import unittest

from shelf import Shelf


class ShelfTest(unittest.TestCase):
    def test_a_page_is_saved_once(self):
        shelf = Shelf()
        shelf.add("https://example.com/tides")
        shelf.add("https://example.com/tides#moon")
        self.assertEqual(shelf.urls, ["https://example.com/tides"])
