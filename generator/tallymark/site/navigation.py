"""Gives the archive its few entries in a site's navigation."""

from typing import Any

from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.utils import nest_paths

from tallymark.site.mount import Mount


def navigation_with(mount: Mount, files: Files, nav: list[Any] | None) -> list[Any]:
    """The site's `nav` with the archive added, unless its owner has placed it already."""
    entries = {title: mount.uri(name) for title, name in mount.written.menu.items()}
    if nav is None:
        own = files.documentation_pages(inclusion=InclusionLevel.is_in_nav)
        nav = nest_paths(file.src_uri for file in own)  # type: ignore[no-untyped-call]
    elif not _targets(nav).isdisjoint(entries.values()):
        return nav
    ours = [{title: uri} for title, uri in entries.items()]
    if not mount.is_whole_site:
        return [*nav, {"Project health": ours}]
    return [*ours, *nav] if "index.md" in entries.values() else [*nav, *ours]


def _targets(item: Any) -> set[str]:
    if isinstance(item, dict | list):
        return set().union(*map(_targets, item.values() if isinstance(item, dict) else item))
    return {str(item)}
