"""Finds the packages that a step adds, says are there, or imports in its code."""

import re
import sys
from collections.abc import Iterator

from tallymark.evidence.planning.statements import Ecosystem, PackageUse
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.statements.prose import FILE, Sentence, Span

_PACKAGE = re.compile(r"(@?[A-Za-z][\w./-]*)(?:\[\w+\])?(?: ?[@=<>^~v].{0,20})?")
_INSTALLS = re.compile(
    r"\b(?:pip3? install|uv add|poetry add|npm (?:install|i)|(?:yarn|pnpm|bun|cargo|bundle)"
    r"(?: --?[\w-]+(?: \S+)?)? add"
    r"|go get|dotnet add package) ([^\n&|;#`]+)"
)
_NOUN = r"(?:dependency|dependencies|dep|library|lib|crate|gem|(?:npm|pypi|third-party) package)"
_MANIFEST = rf"(?:{FILE}|(?:the |our |a |an )?(?:[\w']+[ -])?(?:{_NOUN}|requirements|manifest))"
_ADDS = re.compile(r"\b(?:add|install|introduce|new|adopt|bring in|pull in|vendor|pin)\w*\b")
_IS_PRESENT = re.compile(
    rf"(?: {_NOUN}| package)?[ ,(—-]+(?:(?:which|that|it|is|it's) )*"
    rf"(?:already (?:installed|in use|(?:listed |declared )?(?:in )?{_MANIFEST})"
    rf"|an existing {_NOUN})"
)
_PRESENT_BEFORE = re.compile(
    rf"\b(?:already (?:depends? on|installed)|(?:existing|installed) {_NOUN}(?: on)?) (?:the )?$"
)
_USES = re.compile(r"\b(?:use|uses|using|with|via|through) (?:the |our )?(?:existing )?$")
_PACKAGE_SHAPED = re.compile(r"@?[a-z][a-z0-9./-]+")
_IN_USE = re.compile(r"\b(?:we|project|repo\w*|codebase|app) already (?:uses?|has|have) (?:the )?$")
_TAKEN_UP = re.compile(r"\b(?:use|using|via|(?:switch|move) to) the $")
_IS_A_PACKAGE = re.compile(rf" {_NOUN}\b(?! injection| graph)")
_BARE = re.compile(
    rf"\b(?:the |our )?([a-z][\w-]+)(?: {_NOUN}| package)?,? \(?(?:which )?(?:is )?"
    rf"already (?:an? (?:\w+ )?dependency|installed|in (?:the |our )?dependencies)"
)
_PRONOUNS = frozenset({"it", "is", "which", "that", "this", "are", "not", "and", "if", "was"})
_IMPORTS: dict[Ecosystem, re.Pattern[str]] = {
    "python": re.compile(r"^(?:import (\w+)|from (\w+)[\w.]* import )", re.M),
    "javascript": re.compile(
        r"""(?:^import |^(?:import\b|\}).* from |= require\()["']((?:@[\w-]+/)?\w[\w.-]*)[/"']""",
        re.M,
    ),
    "go": re.compile(r'^(?:import |\s+)(?:\w+ )?"([a-z]+\.[a-z.]+/[\w./-]+)"$', re.M),
}
_LANGUAGES: dict[str, Ecosystem] = {
    **dict.fromkeys(("python", "py"), "python"),
    **dict.fromkeys(("js", "jsx", "javascript", "ts", "tsx", "typescript"), "javascript"),
    **dict.fromkeys(("go", "golang"), "go"),
}
_NODE = """
    assert async_hooks buffer bun child_process cluster crypto dgram dns events fs http http2 https
    module net os path perf_hooks process querystring readline stream string_decoder timers tls tty
    url util v8 vm worker_threads zlib
"""
_GO = """
    archive bufio bytes cmp compress container context database embed encoding errors flag fmt hash
    iter log maps mime reflect regexp runtime slices slog sort strconv strings sync testing text
    unicode
"""
_STANDARD = sys.stdlib_module_names | {*_NODE.split(), *_GO.split()}


def packages_in(sentence: Sentence) -> Iterator[PackageUse]:
    line = sentence.line
    for span in sentence.spans:
        yield from _installed(span.text, line)
        found = None if span.path else _PACKAGE.fullmatch(span.text)
        if not found or found[1].partition("/")[0] in _STANDARD:
            continue
        if _IS_PRESENT.match(span.after) or _PRESENT_BEFORE.search(span.before):
            yield PackageUse(found[1], "present", line)
        elif _USES.search(span.before) and _IS_A_PACKAGE.match(span.after):
            yield PackageUse(found[1], "uses", line)
        elif _PACKAGE_SHAPED.fullmatch(span.text) and _is_implied(span, sentence):
            yield PackageUse(found[1], "implies", line)
        elif _ADDS.search(sentence.words):
            yield PackageUse(found[1], "adds", line)
    for found in _BARE.finditer(sentence.words):
        if not (found[1] in _PRONOUNS | _STANDARD or re.fullmatch(f"{_NOUN}|package", found[1])):
            yield PackageUse(found[1], "present", line)


def _is_implied(span: Span, sentence: Sentence) -> bool:
    is_available = span.after.startswith(" is already") and "dependenc" in sentence.words
    is_taken_up = _TAKEN_UP.search(span.before) and span.after.startswith(" package")
    return bool(is_available or is_taken_up or _IN_USE.search(span.before))


def packages_of(block: Node) -> Iterator[PackageUse]:
    yield from _installed(block.text, block.line)
    if ecosystem := _LANGUAGES.get(block.lead):
        for found in _IMPORTS[ecosystem].finditer(block.text):
            if (name := found[found.lastindex or 0]) not in _STANDARD:
                line = block.line + 1 + block.text.count("\n", 0, found.start())
                yield PackageUse(name, "uses", line, ecosystem)


def _installed(text: str, line: int) -> Iterator[PackageUse]:
    for command in _INSTALLS.finditer(text.replace("\\\n", " ")):
        found = (_PACKAGE.match(word.strip("\"'")) for word in command[1].split())
        yield from (PackageUse(package[1], "adds", line) for package in found if package)
