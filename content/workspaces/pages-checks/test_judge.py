import random
import unittest

from pages import page, page_count

PAGE_SIZE = 10


def generate_item_lists():
    """Yields lists of every length up to 45, then some longer ones. An article can occur more than once."""
    generator = random.Random(1)
    for item_count in [*range(46), *sorted(generator.sample(range(46, 500), 20))]:
        yield [generator.randrange(100) for _ in range(item_count)]


class Judge(unittest.TestCase):
    def check_result(self, function, items, *arguments, accepted_results, convert=lambda result: result):
        call = f"{function.__name__}({', '.join(map(repr, [items, *arguments]))})"
        try:
            result = convert(function(list(items), *arguments))
        except Exception as error:
            error.add_note(f"Raised by {call}")
            raise
        expected = accepted_results[0]
        if result not in accepted_results or not isinstance(result, type(expected)):
            self.fail(f"For {len(items)} items, {call} returned {result!r}. Expected {expected!r}.")

    def test_the_pages_hold_every_article_in_order(self):
        for items in generate_item_lists():
            for number, start in enumerate(range(0, len(items), PAGE_SIZE), start=1):
                self.check_result(page, items, number, accepted_results=[items[start : start + PAGE_SIZE]], convert=list)

    def test_the_count_is_the_number_of_pages_with_an_article(self):
        for items in generate_item_lists():
            # The task does not say whether an empty list has no page or one empty page, so both pass.
            accepted_counts = [len(range(0, len(items), PAGE_SIZE))] if items else [0, 1]
            self.check_result(page_count, items, accepted_results=accepted_counts)
