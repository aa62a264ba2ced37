"""Gives the archive its few entries in the navigation that a site ends up with."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.utils import dirname_to_title

_TITLE = "Project health"


def add_menu(
    nav: Navigation, menu: dict[str, Page], ours: Collection[str], folder: str, *, is_arranged: bool
) -> None:
    """`ours` are the sources of all the archive's pages, and `folder` is its place in the site.

    MkDocs or a plugin may have listed that folder. The menu then takes the listing's place, if
    a plugin arranged it. Where the owner chose among the pages, the choice stands.
    """
    listed = {page.file.src_uri for page in _pages(nav.items)} & set(ours)
    if listed and not listed >= {page.file.src_uri for page in menu.values()}:
        return
    for title, page in menu.items():
        page.title = title
    pages: list[StructureItem] = [*menu.values()]
    section = _listing(nav.items, ours) if is_arranged and folder != "." else None
    if section:
        section.children = pages
        if section.title == dirname_to_title(folder.rpartition("/")[2]):
            section.title = _TITLE
    else:
        others = _without(nav.items, ours)
        has_home = any(page.file.src_uri == "index.md" for page in menu.values())
        added = pages if folder == "." else [Section(_TITLE, pages)]
        nav.items[:] = [*added, *others] if has_home else [*others, *added]
    _relink(nav)


def names_any(nav: Any, uris: Collection[str]) -> bool:
    """Whether the `nav` of a configuration has one of those pages."""
    if isinstance(nav, dict | list):
        return any(
            names_any(item, uris) for item in (nav.values() if isinstance(nav, dict) else nav)
        )
    return nav in uris


def _pages(items: list[StructureItem]) -> Iterator[Page]:
    for item in items:
        if isinstance(item, Page):
            yield item
        yield from _pages(getattr(item, "children", None) or [])


def _is_ours(item: StructureItem, ours: Collection[str]) -> bool:
    uris = [page.file.src_uri for page in _pages([item])]
    return bool(uris) and all(uri in ours for uri in uris)


def _listing(items: list[StructureItem], ours: Collection[str]) -> Section | None:
    """The outermost section that holds nothing but the archive."""
    sections = (item for item in items if isinstance(item, Section))
    found = (each if _is_ours(each, ours) else _listing(each.children, ours) for each in sections)
    return next(filter(None, found), None)


def _without(items: list[StructureItem], ours: Collection[str]) -> list[StructureItem]:
    kept = [item for item in items if not _is_ours(item, ours)]
    for item in kept:
        if isinstance(item, Section):
            item.children = _without(item.children, ours)
    return kept


def _relink(nav: Navigation) -> None:
    def adopt(items: list[StructureItem], parent: Any) -> None:
        for item in items:
            item.parent = parent
            adopt(getattr(item, "children", None) or [], item)

    adopt(nav.items, None)
    for page in nav.pages:
        page.previous_page = page.next_page = None
    nav.pages[:] = _pages(nav.items)
    for first, second in pairwise(nav.pages):
        first.next_page, second.previous_page = second, first
    nav.homepage = nav.homepage or next((page for page in nav.pages if page.is_homepage), None)
