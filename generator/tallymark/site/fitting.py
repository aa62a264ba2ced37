"""Gives an archive's pages what only a site needs: styles, sidebars, search marks and the feed."""

import posixpath
import re
from collections.abc import Collection
from html import escape
from pathlib import PurePosixPath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from tallymark.core import layout
from tallymark.site.mount import Mount
from tallymark.site.reuse import ReusedPage, rendering_mark

_FEED_LINK = '<link rel="alternate" type="application/atom+xml" title="Reports" href="{}">'
_BYLINE_END = re.compile(r"(<!-- begin byline -->.*?<!-- end -->\n)", re.DOTALL)
_PREVIEW = """
<!-- begin note -->

**Preview.** This follows your working tree and is not stored, so do not share its address.
The next commit or build stores it.

<!-- end -->
"""


def add_assets(config: MkDocsConfig, section: PurePosixPath) -> None:
    style, script = (str(section / layout.ASSETS / f"tallymark.{end}") for end in ("css", "js"))
    if style not in config.extra_css:
        config.extra_css.insert(0, style)
    if script not in map(str, config.extra_javascript):
        config.extra_javascript.append(script)
    config.extra["tallymark_feed"] = str(section / layout.FEED)


class Fitting:
    """A site's other pages pass through unchanged."""

    def __init__(self, mount: Mount, config: MkDocsConfig, previews: Collection[str]) -> None:
        self._mount, self._config, self._previews = mount, config, previews
        self._rendering = rendering_mark(config)

    def reusing(self, page: Page) -> Page:
        """The page, made to skip Markdown's work where an earlier build has done it."""
        if self._name(page) and self._rendering:
            ReusedPage.adopt(page, self._mount.cache, self._rendering)
        return page

    def markdown(self, markdown: str, page: Page) -> str:
        mount = self._mount
        if not (name := self._name(page)):
            return markdown
        is_own_site = self._config.theme.name == "tallymark" and mount.is_whole_site
        hidden = ["navigation"] if is_own_site else []
        page.meta["hide"] = [*hidden, "toc"] if name in mount.written.wide else hidden
        if self.is_unsearched(page):
            page.meta["search"] = {"exclude": True}
        folder = name.removesuffix(".md")
        if posixpath.basename(folder) in self._previews:
            markdown = _BYLINE_END.sub(rf"\1{_PREVIEW}", markdown, count=1)
        if (ledger := f"{folder}/{layout.record_name('reckoning')}") in mount.gzipped:
            link = ledger.partition("/")[2]
            return markdown.replace(f"]({link})", f"]({link}.gz)")
        return markdown

    def html(self, output: str, page: Page, script: str) -> str:
        if not self._name(page):
            return output
        head, end, body = output.partition("</head>")
        if "application/atom+xml" not in head:
            feed = get_relative_url(self._mount.uri(layout.FEED), page.url)
            head += _FEED_LINK.format(escape(feed))
        if "minify" in self._config.plugins:
            # The script makes its boxes of comments, and the minifier keeps only those with a `!`.
            body = re.sub(r"<!--(?= (begin|end) )", "<!--!", body)
        return head + script + end + body if end else output

    def is_unsearched(self, page: Page) -> bool:
        return self._name(page) in self._mount.written.unsearched

    def _name(self, page: Page) -> str | None:
        return self._mount.pages.get(page.file.src_uri)
