import unittest

from excerpt import excerpt


class ExcerptTest(unittest.TestCase):
    def test_no_word_is_cut_in_half(self):
        short = excerpt("Why tides come twice a day", 12)
        self.assertEqual(short[:9], "Why tides")
        self.assertNotIn("co", short)
