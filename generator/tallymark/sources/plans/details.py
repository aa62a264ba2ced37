"""Reads what one step says of itself: its check, its size, its assumption and its names."""

import re
from collections.abc import Iterable

from tallymark.evidence.plan import Assumption, FileUse, Size
from tallymark.sources.plans import verbs
from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.paths import path_in
from tallymark.sources.plans.roles import name_of, role_of
from tallymark.sources.plans.sentences import sentences, value_of
from tallymark.sources.plans.verbs import word_set
from tallymark.wording import shortened

QUOTE = 240
_TEST_COMMAND = re.compile(
    r"\b(?:pytest|tox|nox|unittest|jest|vitest|rspec|phpunit|ctest|mypy|tsc|playwright test"
    r"|(?:go|cargo|dotnet|swift|mix|deno|flutter|mvn|gradlew?|rails|bazel) (?:test|build|vet|check)"
    r"|(?:npm|pnpm|yarn|bun|make|just)(?: run)? (?:test|check|lint|build|typecheck)|node --test)\b"
)
_SAYS_A_CHECK = re.compile(
    r"^(?:verify|confirm|assert|check that|test|expect(?:ed)?|validate that)\b"
    r"|\b(?:and|then|to) (?:verify|confirm|assert)\b|\b(?:must|should|tests?) (?:still )?pass"
    r"|\b(?:write|add|extend|update|create|run|with)\b[^.]{0,40}\btests?\b",
    re.IGNORECASE,
)
_ON_METHOD = re.compile(r"approach|strategy|framework|^testing$")
_NOT_A_CHECK = re.compile(r"(?:none|n/a|tbd)\b", re.IGNORECASE)
_SHELLS = frozenset({"bash", "sh", "shell", "console", "zsh", "powershell"})
_NOT_CODE = _SHELLS | {"", "text", "txt", "mermaid"}
_SIZE_WORDS: dict[str, Size] = {
    **dict.fromkeys(("xs", "s", "small", "trivial"), "S"),
    **dict.fromkeys(("m", "medium"), "M"),
    **dict.fromkeys(("l", "xl", "large"), "L"),
}
_STATED_LINES = re.compile(r"(?:\(|size: |adds? )(?:~|about |≈)(\d{1,5}) ?(?:lines|loc)\b", re.I)
_CAUSE = re.compile(
    r"\b(?:(?:is|are) (?:probably |likely |most likely )?(?:caused by|due to)"
    r"|root cause(?: is (?:that|the|an?)|:(?: \w+){3})"
    r"|the (?:likely |real )?(?:culprit|bottleneck|cause) is|(?:is|are) the (?:bottleneck|culprit)"
    r"|(?:slow\w*|latency|bug|failures?|errors?|leak|crash\w*|flak\w+|problem|timeouts?)"
    r" (?:probably |likely )?(?:comes?|stems?) from|(?:is|are) (?:slow|flaky) because"
    r"|(?:probably|likely|presumably) because|(?:we|i) (?:suspect|think|believe)"
    r"|because (?:it|they|this|the \w+) (?:is|are|seems?) (?:probably |likely |too )?slow"
    r"|(?:is|are) (?:probably|likely) (?:the (?:cause|problem|bottleneck)|slow|what|why))",
    re.IGNORECASE,
)
_OUTSIDE = re.compile(
    r"\b(?:(?:Stripe|GitHub|GitLab|Slack|AWS|S3|Google|OpenAI|Anthropic|Twilio|Jira|Linear|Azure"
    r"|Shopify|PayPal|Discord|Notion|Gmail|Cloudflare)(?:'s)?(?:(?: \w+)? (?:API|SDK|endpoint))?"
    r"|(?i:third-party|external|upstream|vendor's|provider's|their) (?:API|SDK|service))"
    r" (?:always |only |already |will |should )?"
    r"(?:returns|supports|accepts|allows|guarantees|retries|rejects|limits|sends|deduplicates)\b"
)
_STATED = re.compile(
    r"(?:^|[(,] ?)(?:assum(?:e|es|ing)\b|assumption:)|\b(?:we|i|this) assumes?\b|\bpresumably\b",
    re.IGNORECASE,
)
_EXPECTS = re.compile(r"^Expected\b|\bExpected:|\?$")
_MOCKED = re.compile(r"\b(?:if|when|mock\w*|test)\b", re.IGNORECASE)
_SPAN = re.compile(r"`([^`]+)`")
_NAME = re.compile(
    r"(?:func |def |class |fn |type )?(--[a-z][\w-]+|[A-Za-z_][\w.:]*\w)(?=$|[(<\s=])"
)
_BARE_NAME = re.compile(
    r"\b(?:[a-z]+_[a-z0-9_]+|[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})+|\w{3,}(?=\(\)))\b"
)
_PRODUCTS = word_set(
    "GitHub GitLab JavaScript TypeScript PowerShell WebSocket OpenSpec YouTube PayPal"
)
_ONLY_CHECKS = re.compile(
    r"(?:(?:final|full|manual|end-to-end|e2e|local) )*"
    r"(?:verification|validation|smoke tests?|qa|checks?|testing$)\b"
    r"|(?:open|create|submit) (?:a |the )?(?:pr|pull request|(?:feature )?branch)\b",
    re.IGNORECASE,
)
_AND_THEN = re.compile(r"(?:\band|\bthen|[,;]) ([a-z]+)\b(?! any\b)")
_PROVES = re.compile(
    r"\b(?:pass\w*|works?|tests?|lint\w*|builds?|ci|criteria|code|release|manually|that)\b", re.I
)


def check_in(nodes: list[Node]) -> str | None:
    """A labelled check, else a test command, else a sentence that checks."""
    labelled = (
        value_of(node)
        for node in nodes
        if role_of(node) in ("checks", "acceptance") and not _ON_METHOD.search(name_of(node))
    )
    said = [sentence for node in nodes if node.kind != "code" for sentence in _said(node)]
    commands = (
        f"`{line.strip()}`"
        for node in nodes
        if node.kind == "code" and node.lead in _NOT_CODE
        for line in node.text.split("\n")
        if _TEST_COMMAND.search(line)
    )
    choices: list[Iterable[str]] = [
        filter(_is_telling, labelled),
        filter(_TEST_COMMAND.search, said),
        commands,
        filter(_SAYS_A_CHECK.search, said),
    ]
    found = (check for choice in choices for check in choice if not _NOT_A_CHECK.match(check))
    return shortened(next(found, ""), QUOTE) or None


def _said(node: Node) -> list[str]:
    return list(filter(_is_telling, sentences(node.label.rest)))


def _is_telling(text: str) -> bool:
    """It is more than a word, a label or a file's name."""
    is_path = path_in(text.rpartition(": ")[2].strip("`")) is not None
    is_phrase = " " in text or "`" in text or not text.isascii()
    return is_phrase and not is_path and not text.endswith(":")


def size_of(nodes: list[Node]) -> Size:
    """The size that the step states, else that of the code that it shows."""
    for node in nodes:
        if name_of(node) in ("size", "estimated size"):
            return _SIZE_WORDS.get(verbs.first_word(value_of(node)), "unknown")
    prose = (node.text for node in nodes if node.kind != "code")
    lines = sum(int(count) for text in prose for count in _STATED_LINES.findall(text))
    code = (node.text for node in nodes if node.kind == "code" and node.lead not in _NOT_CODE)
    lines = lines or sum(bool(line.strip()) for text in code for line in text.split("\n"))
    return size_for(lines) if lines else "unknown"


def size_for(lines: int) -> Size:
    return "S" if lines < 20 else "M" if lines <= 100 else "L"


def assumption_in(nodes: list[Node]) -> Assumption | None:
    # What a test expects is no claim on which the step rests.
    tests = {part for node in nodes[1:] if role_of(node) == "checks" for part in node.walk()}
    prose = (node.text for node in nodes if node.kind != "code" and node not in tests)
    said = [text for lines in prose for text in sentences(lines) if not _EXPECTS.search(text)]
    for sentence in said:
        if _CAUSE.search(sentence):
            return Assumption("cause", shortened(sentence, QUOTE))
    for sentence in said:
        if _OUTSIDE.search(sentence) and not _MOCKED.search(sentence):
            return Assumption("outside", shortened(sentence, QUOTE))
    stated = next(filter(_STATED.search, said), None)
    return Assumption("stated", shortened(stated, QUOTE)) if stated else None


def names_in(text: str) -> tuple[str, ...]:
    """Identifiers: what stands in backticks or looks like code, and is no plain word or path."""
    names = []
    for span in _SPAN.findall(text):
        found = _NAME.match(span)
        if found and not path_in(span) and not path_in(found[1]):
            is_call = span[found.end() :].startswith("(")
            is_word = found[1].isalpha() and found[1].islower()
            if len(found[1]) > 2 and (is_call or not is_word):
                names.append(found[1])
    for word in _SPAN.sub(" ", text).split():
        if not word[1:].islower() or "_" in word or "(" in word:
            bare = _BARE_NAME.findall(word[:200])
            names += bare if bare and not path_in(word.strip(".,;:()")) else []
    return tuple(name for name in dict.fromkeys(names) if name not in _PRODUCTS)


def is_mechanical(title: str, parts: tuple[str, ...], files: tuple[FileUse, ...]) -> bool:
    """It only runs, verifies, commits or renames."""
    verb = verbs.first_word(title)
    if verb not in verbs.MECHANICAL and not _ONLY_CHECKS.match(title):
        return False
    further = [*_AND_THEN.findall(_SPAN.sub("", title)), *map(verbs.first_word, parts)]
    if not (verbs.EDITING - {"build", "rename", "make", "return"}).isdisjoint(further):
        return False
    # `Validate the input in forms.py` is a feature, as `Validate the release` is not.
    if verb in ("validate", "check", "format") and not _PROVES.search(title):
        return False
    return verb == "rename" or all(file.intent == "mentions" for file in files)
