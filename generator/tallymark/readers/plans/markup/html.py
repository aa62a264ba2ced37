"""Turns an HTML plan into the blocks of an outline."""

from html.parser import HTMLParser

from tallymark.core.errors import InputError
from tallymark.readers.plans.markup.nesting import outline
from tallymark.readers.plans.markup.outline import Kind, Node
from tallymark.readers.plans.words.verbs import word_set

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = frozenset({"script", "style", "svg", "nav", "template", "title", "button"})
_BREAKS = word_set(
    "p div section article header footer main aside details summary blockquote dt dd table"
)
_DEEPEST_LIST = 30


def html_outline(text: str, name: str) -> Node:
    reader = _Reader()
    try:
        reader.feed(text)
        reader.close()
    except AssertionError as error:  # How the standard library refuses a broken declaration.
        raise InputError(f"not valid HTML: {error}", path=name, line=reader.getpos()[0]) from None
    reader.end_block()
    return outline(reader.blocks)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Node] = []
        self._lists: list[tuple[Kind, Node | None]] = []
        """Each open list: the kind of its items, and the latest of them."""
        self._node: Node | None = None
        self._pieces: list[str] = []
        self._unseen: str | None = None
        self._columns: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen or tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in _HEADINGS or tag in _BREAKS:
            self._start_text(tag)
        elif tag in ("ul", "ol"):
            self.end_block()
            self._lists.append(("numbered" if tag == "ol" else "bullet", None))
        elif tag == "li":
            self._start_item()
        elif tag in ("pre", "tr"):
            self._start("code" if tag == "pre" else "row")
        else:
            self._start_inline(tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = None if tag == self._unseen else self._unseen
        elif tag in ("ul", "ol"):
            self.end_block()
            del self._lists[-1:]
        elif tag in _HEADINGS or tag in ("li", "pre", "tr"):
            self.end_block()
        elif tag in _BREAKS:
            self._start_text("p")
        elif tag == "code" and not self._is_in("code"):
            self._pieces.append("`")
        elif tag == "span" and self._is_in("heading"):
            self._pieces.append(" ")  # Styles set a heading's number apart from its words.
        elif tag in ("b", "strong") and self._node and len(self._pieces) < 6:
            self._node.lead = self._node.lead or " ".join("".join(self._pieces).split())

    def handle_data(self, data: str) -> None:
        if not self._unseen and (self._node or data.strip()):
            self._write(data)

    def end_block(self) -> None:
        node, text = self._node, "".join(self._pieces)
        self._node, self._pieces = None, []
        if node is None:
            return
        node.text = text if node.kind == "code" else " ".join(text.split())
        if node.kind == "row":
            if self._columns is None:
                self._columns = node.text
                return
            node.lead = self._columns
        if node.text or node.is_item:
            lists = self._lists[:-1] if node.is_item else self._lists
            parent = lists[:_DEEPEST_LIST][-1][1] if lists else None
            (parent.children if parent else self.blocks).append(node)

    def _is_in(self, kind: Kind) -> bool:
        return self._node is not None and self._node.kind == kind

    def _start(self, kind: Kind, level: int = 0) -> Node:
        self.end_block()
        self._node = Node(kind, "", self.getpos()[0], level=level)
        return self._node

    def _start_text(self, tag: str) -> None:
        """The first paragraph or heading in an item is the item's own text."""
        if tag == "table":
            self._columns = None
        is_new_item = self._node and self._node.is_item and not any(map(str.strip, self._pieces))
        if is_new_item or self._is_in("row") or self._is_in("code"):
            return
        if tag in _HEADINGS:
            self._start("heading", _HEADINGS[tag])
        else:
            self.end_block()

    def _start_item(self) -> None:
        self.end_block()
        kind = self._lists.pop()[0] if self._lists else "bullet"
        self._lists.append((kind, self._start(kind)))

    def _start_inline(self, tag: str, attributes: dict[str, str | None]) -> None:
        if tag == "input" and attributes.get("type") == "checkbox":
            self._write("[x] " if "checked" in attributes else "[ ] ")
        elif tag == "code" and self._node and self._node.kind == "code":
            self._node.lead = (attributes.get("class") or "code").removeprefix("language-")
        elif tag == "code":
            self._write("`")
        elif tag in ("td", "th") and any(map(str.strip, self._pieces)):
            self._write(" | ")
        elif tag == "br":
            self._write("\n")

    def _write(self, text: str) -> None:
        if self._node is None:
            self._start("paragraph")
        if self._pieces or text.strip():
            self._pieces.append(text)
