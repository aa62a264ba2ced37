"""Tells what a step means to do to each file that it names.

A wrong `changes` can kill a sound step, so it is `plainly` only where a verb or a label says that
the file is there already, and nothing nearby hedges.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tallymark.evidence.plan import FileUse, Intent
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import SPAN
from tallymark.readers.plans.words import verbs
from tallymark.readers.plans.words.paths import is_file_name, paths_in
from tallymark.readers.plans.words.roles import name_of


@dataclass(frozen=True)
class _Meaning:
    intent: Intent
    plainly: bool = True
    removes: bool = False


_CREATES, _CHANGES, _MENTIONS = _Meaning("creates"), _Meaning("changes"), _Meaning("mentions")
_REMOVES = _Meaning("changes", removes=True)
_WRITES, _LIKELY_NEW = _Meaning("changes", plainly=False), _Meaning("creates", plainly=False)

_NEAR = 160
_FILE = "\0"
"""Stands for each path in the words around another."""
_CLAUSE_END = re.compile(r"[.;!?]\s|\0 *:|。|\s[—\u2013]\s|\s--?\s|\s\|\s")
_REMARK = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*|[\0(→]|->")
_FILLERS = frozenset({"the", "a", "an", "and", "file", "files", "existing", "both", "or", _FILE})
_ONLY_LOOKS = (verbs.MECHANICAL - {"rename"}) | {"read", "review", "see", "inspect"}
_PLACES = frozenset({"in", "to", "into", "inside", "within", "from", "at", "under"})
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:see|like|as in|same as|per|mirror\w*|follow\w*|pattern|similar|based on|e\.g|such as"
    r"|used|uses?|using|defined|described|import\w*|refer\w*|link\w*|point\w*|match\w*|example"
    r"|already|currently|that|which|when|read\w*|cop(?:y|ied)|not|never|no|don't|without)\b"
)
_HEDGE = re.compile(
    r"\b(?:if|or|optional\w*|maybe|possibly|may|might|likely|probably|e\.g|equivalent|similar"
    r"|wherever|whichever|tbd|as needed|generated|create\w*|new)\b"
)
_UNLESS_THERE = re.compile(r"[ ,(—-]*(?:or|if|unless|extend|append|when (?:absent|missing))\b")
_IS_OBJECT = re.compile(r"\s*(?:$|[^\sa-z]|(?:and|to|into|entirely|file|folder|directory|if|or)\b)")
_FOREIGN_ORDER = re.compile(
    r"^\W*(?:cri[ae]r|crear|créer|modifi(?:car|er)|a[ck]?tualizar|editar|adicionar|añadir|agregar"
    r"|ajouter|erstelle|ändere|создать|обновить|добавить|изменить)\b|创建|新增|修改|更新|添加|作成|追加"
)
_TAGS = [
    (_MENTIONS, r"no changes?|unchanged|read.only|reference|do not|verify|不变|无需"),
    (_CREATES, r"(?:new(?: (?:test )?file)?|created?|to create)(?=\s*(?:$|[),;:.—|]))|新建|新規"),
    (_REMOVES, r"(?:deleted?|removed?)(?: file| entirely)?(?=\s*(?:$|[),;.—|]))"),
    (_CHANGES, r"(?:modif(?:y|ied)|edit|updated?|existing|extend)(?=\s*(?:$|[),;:.—|]))"),
]
_TAG_PATTERNS = [
    (meaning, re.compile(rf"\s*(?:[(\[|:—\u2013\uff08]|--?)\s*(?:{words})"))
    for meaning, words in _TAGS
]
_LEADING_TAG = re.compile(r"`?\[(new|create|modify|edit|update|delete|remove)\]`? *", re.IGNORECASE)
_CAPTIONS = [
    (_MENTIONS, r"\b(?:inspect|read|references?|patterns?|unchanged|no|not|context|related)\b"),
    (_WRITES, r"(?:creat|new|add)\w* ?(?:/|or|and|&)? ?(?:modif|updat|chang|edit)"),
    (_WRITES, r"(?:modif|updat|chang|edit)\w* ?(?:/|or|and|&)? ?(?:creat|new|add)"),
    (_CREATES, r"^(?:files? )?(?:to )?create(?: files?)?$|^new(?: \w+)? files?$|^new$|新建|新規"),
    (_REMOVES, r"^(?:files? )?(?:to )?(?:delete|remove)d?(?: files?)?$"),
    (_CHANGES, r"^(?:files? )?(?:to )?(?:modify|edit|update)(?: files?)?$|^修改(?:文件)?$"),
    (_WRITES, r"^(?:tests?|location|target|path|changes?|where|modified|created|write scope)$"),
    (_WRITES, r"\bfiles?\b|archivos?|arquivos?|fichiers?|datei|файл|文件|ファイル|파일"),
]
_CAPTION_PATTERNS = [(meaning, re.compile(words)) for meaning, words in _CAPTIONS]


def files_of(step: Node) -> tuple[FileUse, ...]:
    """Each file once, with the most that the step says of it."""
    uses: dict[str, FileUse] = {}
    for use in _uses(step, _WRITES):
        known = uses.get(use.path)
        if known is None or _strength(use) > _strength(known):
            uses[use.path] = use
    # `views.py` after `app/views.py` is the same file, said shortly.
    names = {path.rpartition("/")[2] for path in uses if "/" in path}
    return tuple(use for path, use in uses.items() if path not in names)


def _strength(use: FileUse) -> tuple[bool, bool, bool]:
    """A step that creates a file and then edits it, creates it."""
    return use.intent != "mentions", use.plainly, use.intent == "creates"


def _uses(node: Node, caption: _Meaning | None) -> Iterator[FileUse]:
    """`caption` is what the list that the node stands in says of its files."""
    if node.kind == "code":
        return
    tag = _LEADING_TAG.match(node.text)
    text = node.text[tag.end() :] if tag else node.label.rest
    tagged = _caption_meaning(tag[1].lower()) if tag else None
    found = list(paths_in(text))
    # A step's title may have any of a caption's words, as `Add a read marker` has.
    is_title = node.label.kind != "none" or (node.kind == "heading" and verbs.is_order(text))
    own = None if is_title else _caption_meaning(name_of(node))
    if verbs.first_word(text) in _ONLY_LOOKS:
        own = caption = None
    masked = _masked(verbs.without_http_methods(text), found)
    for path, start, end in found:
        before, after = masked[max(0, start - _NEAR) : start], masked[end : end + _NEAR]
        meaning = _meaning(before, after, tagged or own or caption)
        # In `Remove PATH generation` and `Delete PATH:function` the file stays.
        is_whole = _IS_OBJECT.match(after) and text[start:end].rstrip("`.:").endswith(path[-3:])
        if meaning.removes and not is_whole:
            meaning = _WRITES
        if meaning.intent != "mentions" and not is_file_name(path):
            meaning = replace(meaning, plainly=False)
        yield FileUse(path, meaning.intent, node.line, meaning.plainly, meaning.removes)
    for child in node.children:
        yield from _uses(child, own if child.kind != "heading" else _WRITES)


def _masked(text: str, found: list[tuple[str, int, int]]) -> str:
    """The text in lower case and as long as before, with paths marked and other code blanked."""
    pieces, last = [], 0
    for _, start, end in found:
        closing = text[end - 1] if text[end - 1] in ".:" else " "
        pieces += [text[last:start], _FILE.ljust(end - start - 1), closing]
        last = end
    # The dotted capital I is the one letter that grows in lower case.
    marked = "".join([*pieces, text[last:]]).replace("\n", " ").replace("İ", "I")
    return SPAN.sub(lambda span: "x".ljust(len(span[0])), marked).lower()


def _caption_meaning(name: str) -> _Meaning | None:
    return next((meaning for meaning, words in _CAPTION_PATTERNS if words.search(name)), None)


def _meaning(before: str, after: str, caption: _Meaning | None) -> _Meaning:
    if caption == _MENTIONS:
        return _MENTIONS
    clause = _REMARK.sub(" ", _CLAUSE_END.split(before)[-1])
    tagged = next((meaning for meaning, tag in _TAG_PATTERNS if tag.match(after)), None)
    meaning = tagged or _said_by(clause) or (caption if _leads(before) else None) or _MENTIONS
    if meaning == _MENTIONS and not tagged and _FOREIGN_ORDER.search(clause):
        return _WRITES
    # `In PATH, change …` has its verb after the path.
    if clause.strip() == "in" and not tagged and verbs.first_word(after) in verbs.CHANGING:
        meaning = _CHANGES
    if meaning == _CREATES and _UNLESS_THERE.match(after):
        return _LIKELY_NEW
    if meaning.intent == "changes" and not tagged:
        rest = re.split(r"[.;!?]\s", after, maxsplit=1)[0]
        if _HEDGE.search(clause) or _HEDGE.search(rest[:60]):
            return replace(meaning, plainly=False)
    return meaning


def _leads(before: str) -> bool:
    """Whether a path heads its line, or has only a label and other paths before it."""
    label, colon, rest = _REMARK.sub(" ", before).replace("\uff1a", ":").partition(":")
    words = _WORD.findall(rest if colon and _FILE not in label else label + rest)
    return all(word in _FILLERS for word in words)


def _said_by(clause: str) -> _Meaning | None:
    """What the clause's verb does to the path that ends it."""
    words = _WORD.findall(clause)
    direct = [word for word in words if word not in _FILLERS]
    if not direct:
        return None
    last = direct[-1]
    is_moved = not {"move", "rename", "copy", "split"}.isdisjoint(words) and _FILE in words
    if is_moved and last in ("to", "into", "→", "->"):
        return _LIKELY_NEW
    if direct[0] in verbs.CREATING and words[-2:] == ["file", "("]:
        return _LIKELY_NEW
    if "(" in words or _POINTS_ELSEWHERE.search(clause):
        return _MENTIONS
    if last in verbs.EDITING:
        return _done_to_the_file(last, direct)
    verb = next((word for word in direct if word in verbs.EDITING), None)
    if last not in _PLACES:
        is_new = verb in verbs.CREATING or verb == "write"
        return _LIKELY_NEW if is_new and len(direct) <= 3 and last != "for" else None
    if verb is None:
        return _WRITES if direct == ["in"] else None
    meaning = _done_in_the_file(verb, last)
    may_be_a_noun = meaning == _CHANGES and not re.search(f"{verbs.BEFORE_AN_ORDER}{verb} ", clause)
    return _WRITES if may_be_a_noun else meaning


def _done_to_the_file(verb: str, words: list[str]) -> _Meaning:
    """As in `Update PATH`. After other words it may be a noun, as in `the config change: PATH`."""
    is_order = len(words) == 1 or words[-2] in ("then", "also", "to", "will", "must", "add")
    if verb in verbs.CREATING:
        return _CREATES if is_order and verb != "generate" else _LIKELY_NEW
    if verb in verbs.WRITING:
        return _LIKELY_NEW if verb in ("add", "write", "implement") else _MENTIONS
    if not is_order:
        return _WRITES
    return _REMOVES if verb in verbs.REMOVING else _CHANGES


def _done_in_the_file(verb: str, place: str) -> _Meaning:
    """As in `Update the parser in PATH`."""
    if place == "from":
        return _CHANGES if verb in ("remove", "delete", "drop") else _MENTIONS
    if verb in verbs.CREATING:
        return _LIKELY_NEW
    is_there = verb in verbs.CHANGING or verb in ("remove", "delete", "rename")
    return _CHANGES if is_there and place in ("in", "inside", "within") else _WRITES
