import unittest

from excerpt import excerpt

MARK = " [more]"


class Judge(unittest.TestCase):
    def test_no_word_is_cut_in_half(self):
        self.assertEqual(excerpt("Why tides come twice a day", 12), "Why tides" + MARK)

    def test_every_limit_keeps_whole_words_within_it(self):
        text = "Why tides come twice a day"
        for limit in range(4, len(text)):
            with self.subTest(limit=limit):
                kept = excerpt(text, limit).removesuffix(MARK)
                self.assertLessEqual(len(kept), limit)
                self.assertTrue(text.startswith(kept + " "), f"{kept!r} does not end at a word")

    def test_a_short_text_is_left_alone(self):
        self.assertEqual(excerpt("Slow bread", 16), "Slow bread")
        self.assertEqual(excerpt("Slow bread", 10), "Slow bread")

    def test_the_mark_is_what_the_user_asked_for(self):
        self.assertEqual(excerpt("Slow bread at home", 16), "Slow bread at" + MARK)
