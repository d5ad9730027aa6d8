"""Download a page, trying again if the network fails."""

from urllib.request import urlopen

RETRIES = 2


def download(url):
    for left in range(RETRIES, -1, -1):
        try:
            with urlopen(url, timeout=10) as response:
                return response.read().decode()
        except OSError:
            if left == 0:
                raise
