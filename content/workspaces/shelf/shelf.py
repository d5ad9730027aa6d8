from links import canonical


class Shelf:
    def __init__(self):
        self.urls = []

    def add(self, url):
        if url not in self.urls:
            self.urls.append(canonical(url))
