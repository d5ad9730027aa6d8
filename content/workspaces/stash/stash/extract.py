"""Get the text and the date out of a page."""

import html
import re


def extract(page):
    date = re.search(r'<meta name="date" content="(.*?)"', page)
    words = html.unescape(re.sub(r"<[^>]*>", " ", page)).split()
    return " ".join(words), date and date[1]
