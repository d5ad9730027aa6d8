import unittest

from pages import page, page_count


class Judge(unittest.TestCase):
    def test_pages_count_from_one(self):
        self.assertEqual(page(list(range(30)), 2), list(range(10, 20)))

    def test_every_article_is_on_some_page(self):
        items = list(range(23))
        shown = [item for n in range(1, page_count(items) + 1) for item in page(items, n)]
        self.assertEqual(shown, items)

    def test_a_full_last_page_is_not_followed_by_an_empty_one(self):
        self.assertEqual(page_count(list(range(30))), 3)

    def test_the_first_page_starts_at_the_top(self):
        self.assertEqual(page(list(range(20)), 1), list(range(10)))

    def test_one_article_more_needs_one_page_more(self):
        self.assertEqual([page_count(list(range(n))) for n in (1, 10, 11, 20, 29)], [1, 1, 2, 2, 3])
