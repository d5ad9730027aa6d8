def excerpt(text, limit):
    """At most `limit` characters of the text, and a mark if cut."""
    if len(text) <= limit:
        return text
    return text[:limit] + "..."
