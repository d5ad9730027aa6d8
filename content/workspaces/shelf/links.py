from urllib.parse import urlsplit


def canonical(url):
    """One spelling for each page."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.lower()).geturl()
