import unittest

from pages import page, page_count


class PagesTest(unittest.TestCase):
    def test_the_first_page_starts_at_the_top(self):
        items = list(range(20))
        self.assertEqual(page(items, 1)[0], 0)
        self.assertEqual(page_count(items), 2)
