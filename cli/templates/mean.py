def mean(values):
    """Return the arithmetic mean of a non-empty list of numbers."""
    return sum(values) / 2
