"""Follows every link of a built site, as a browser would under a sub-path."""

from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.links += [given[name] for name in ("href", "src") if given.get(name)]
        self.ids += [given["id"]] if "id" in given else []


def broken_links(site, base="https://example.org/team/shop/"):
    pages = {path: Page(path) for path in site.rglob("*.html")}
    assert pages
    broken = []
    for path, page in pages.items():
        here = base + path.relative_to(site).as_posix()
        for link in page.links:
            url = urlsplit(urljoin(here, link))
            if url.netloc != urlsplit(base).netloc or path.name == "404.html":
                continue
            target = site / unquote(url.path).removeprefix(urlsplit(base).path).lstrip("/")
            target = target / "index.html" if target.is_dir() else target
            inside = url.path.startswith(urlsplit(base).path) and target.is_file()
            if not inside or (url.fragment and unquote(url.fragment) not in pages[target].ids):
                broken.append((here, link))
    return broken
