"""Builds the pages of a large tracker's tickets in bulk, each in the frame of the first.

MkDocs spends most of its time for such a page on what all of them have in common.
"""

import posixpath
import re
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

_CUT = '<wbr class="tm-cut">'
# As a minifier may have left it.
_BUILT_CUT = re.compile(r'<wbr class="?tm-cut"? ?/?>')
_PAGE_LINK = re.compile(r'(?<=<a href=")[^"#?]+\.md')


class BulkPages:
    """`uris` are pages of one folder, named by their titles, that are in no menu or search."""

    def __init__(self, files: Files, uris: Collection[str]) -> None:
        self._files = files
        self._pages = [file for file in files if file.src_uri in uris]
        for file in self._pages[1:]:
            # Links to it still resolve, and MkDocs neither builds nor copies it.
            vars(file).update(
                url=file.url,
                dest_uri=file.dest_uri,
                is_documentation_page=lambda: False,
                copy_file=lambda *_: None,
            )

    def cut(self, html: str, page: Page) -> str:
        """Marks where the first page's content begins and ends, and keeps it out of the frame."""
        if page.file not in self._pages[:1]:
            return html
        page.toc = get_toc([])
        return f"{_CUT}{html}{_CUT}"

    def write(self) -> None:
        if not self._pages:
            return
        first, *others = self._pages
        parts = _BUILT_CUT.split(Path(first.abs_dest_path).read_text("utf-8"))
        if len(parts) != 3:
            raise PluginError(f"Another plugin rewrote {first.src_uri}, the frame of all tickets")
        frame = re.split(rf"\b{first.name}\b", f"{parts[0]}{_CUT}{parts[2]}")

        # The pages lie side by side, so a link is the same from each.
        @cache
        def address(link: str) -> str:
            uri = posixpath.normpath(posixpath.join(posixpath.dirname(first.src_uri), link))
            target = self._files.get_file_from_path(uri)
            return target.url_relative_to(first) if target else link

        rendered = _block_renderer()
        for file in others:
            _, *blocks = file.content_string.split("\n\n")
            body = "\n".join([f"<h1>{file.name}</h1>", *map(rendered, blocks)])
            html = _PAGE_LINK.sub(lambda link: address(link[0]), body)
            path = Path(file.abs_dest_path)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(file.name.join(frame).replace(_CUT, html), "utf-8")


def _block_renderer() -> Callable[[str], str]:
    """Most blocks and table cells are on every page, so each is rendered once."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark")
    whole, inline = cache(markdown.render), cache(markdown.renderInline)

    def row(line: str, tag: str) -> str:
        # A bar in other people's text is written as a character reference.
        cells = (f"<{tag}>{inline(cell.strip())}</{tag}>" for cell in line.split("|")[1:-1])
        return f"<tr>{''.join(cells)}</tr>"

    def rendered(block: str) -> str:
        if not block.lstrip().startswith("|"):
            return str(whole(block))
        head, _, *lines = block.strip().split("\n")
        body = "".join(row(line, "td") for line in lines)
        return f"<table><thead>{row(head, 'th')}</thead><tbody>{body}</tbody></table>"

    return rendered
