import random
import unittest

from excerpt import excerpt

MARK = " [more]"
WORDS = "a at Why the come slow tides bread, twice café. harbour afternoon internationalisation".split()


def generate_texts():
    """Yields texts, fewest words first."""
    generator = random.Random(1)
    for word_count in range(1, 9):
        for _ in range(15):
            yield " ".join(generator.choices(WORDS, k=word_count))


def generate_cut_inputs():
    return ((text, limit) for text in generate_texts() for limit in range(1, len(text)))


def get_kept_text(result):
    """`result` without its mark. The mark has its own test, so the original one is removed too."""
    return result.removesuffix(MARK.strip()).removesuffix("...").rstrip(" ")


class Judge(unittest.TestCase):
    def check_property(self, inputs, requirement, is_satisfied):
        for text, limit in inputs:
            call = f"excerpt({text!r}, {limit})"
            try:
                result = excerpt(text, limit)
            except Exception as error:
                error.add_note(f"Raised by {call}")
                raise
            if not (isinstance(result, str) and is_satisfied(text, limit, result)):
                self.fail(f"{call} returned {result!r}. {requirement}")

    def test_a_text_within_the_limit_is_unchanged(self):
        self.check_property(
            ((text, len(text) + margin) for text in [*generate_texts(), ""] for margin in (0, 1, 20)),
            "A text within the limit must be returned unchanged.",
            lambda text, limit, result: result == text,
        )

    def test_a_cut_text_ends_with_the_requested_mark(self):
        self.check_property(
            generate_cut_inputs(),
            f"A cut excerpt must end with {MARK!r} instead of the three dots.",
            lambda text, limit, result: (result.endswith(MARK) or result == MARK.strip()) and "..." not in result,
        )

    def test_the_kept_text_is_within_the_limit(self):
        self.check_property(
            generate_cut_inputs(),
            "At most `limit` characters may precede the mark.",
            lambda text, limit, result: len(get_kept_text(result)) <= limit,
        )

    def test_no_word_is_cut(self):
        def ends_at_word_boundary(text, limit, result):
            kept_text = get_kept_text(result)
            # The task does not say whether a first word longer than `limit` is omitted or cut, so both pass.
            if len(text.split()[0]) > limit:
                return text.startswith(kept_text)
            return kept_text == "" or text.startswith(kept_text + " ")

        self.check_property(
            generate_cut_inputs(), "The excerpt must be the start of the text, in whole words.", ends_at_word_boundary
        )

    def test_the_words_before_the_limit_are_kept(self):
        # A word that ends exactly at `limit` may be kept or omitted.
        self.check_property(
            generate_cut_inputs(),
            "Each word that ends before the limit must be kept.",
            lambda text, limit, result: result.startswith(text[:limit].rpartition(" ")[0]),
        )
