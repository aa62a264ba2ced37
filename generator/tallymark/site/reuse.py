"""Reuses the HTML of a page whose Markdown has not changed, which is most of a build's time."""

import hashlib
import json
from importlib.metadata import version
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc

from tallymark.archive.cache import Cache


def rendering_mark(config: MkDocsConfig) -> str | None:
    """All that decides the HTML besides the page itself. None where that cannot be known."""
    if config.mdx_configs.get("pymdownx.snippets", {}).get("auto_append"):
        return None
    versions = [version(name) for name in ("mkdocs", "markdown", "pymdown-extensions")]
    options = [config.markdown_extensions, config.mdx_configs, config.use_directory_urls]
    return json.dumps([versions, options], default=_name_of, skipkeys=True)


class ReusedPage(Page):
    _cache: Cache
    _rendering: str

    @classmethod
    def adopt(cls, page: Page, cache: Cache, rendering: str) -> None:
        # The navigation already holds this object, so it cannot be swapped for another.
        page.__class__ = cls
        vars(page).update(_cache=cache, _rendering=rendering)

    def render(self, config: MkDocsConfig, files: Files) -> None:
        name = f"html/{hashlib.sha256(self.file.src_uri.encode()).hexdigest()[:20]}"
        basis = f"{self._rendering}\n{self.url}\n{self.markdown}"
        if kept := self._cache.get(name, basis):
            self.content, contents, self._title_from_render, anchors = json.loads(kept)
            self.toc = get_toc(contents)
            self.present_anchor_ids = set(anchors)
            return
        super().render(config, files)
        contents = [_token(link) for link in self.toc]
        anchors = sorted(self.present_anchor_ids or ())
        made = [self.content, contents, self._title_from_render, anchors]
        self._cache.put(name, basis, json.dumps(made).encode())


def _token(link: AnchorLink) -> dict[str, Any]:
    children = [_token(child) for child in link.children]
    return {"name": link.title, "id": link.id, "level": link.level, "children": children}


def _name_of(value: object) -> str:
    """A function's or an object's name, since its `repr` holds an address that differs each run."""
    return str(getattr(value, "__qualname__", type(value).__qualname__))
