# These tests grade the exercise. They can import only the workspace and the standard library.
import unittest

from mean import mean


class MeanTest(unittest.TestCase):
    def test_divides_by_the_value_count(self):
        self.assertEqual(mean([2, 4, 6]), 4)

    def test_keeps_the_fractional_part(self):
        self.assertEqual(mean([1, 2]), 1.5)
