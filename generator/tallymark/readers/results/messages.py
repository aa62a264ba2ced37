"""Cuts what runners print down to the words that say why."""

import re

# Enough to hold the reason, and so little that no message is slow to search.
_LOOKED_AT = 4000

# pytest writes the escape character as `#x1B`, and the XML reader turns it into `␛`.
_COLOUR = re.compile(r"(?:[\x1b␛]|#x1B|&amp#27;)\[[0-9;?]{0,40}[A-Za-z]")
_GO_FRAME = re.compile(
    r"=== (?:RUN|PAUSE|CONT|NAME|ATTR) .*|--- (?:SKIP|FAIL|PASS): .*|^(?:PASS|FAIL)(?:\t.*)?$", re.M
)
_PLACE = re.compile(r"^[ \t]*+(?:\w++: )?\S{1,300}\.(?:go|py):\d+:(?: |$)", re.M)
_PREAMBLE = re.compile(
    r"(?:(?:[\w.]{1,200}(?:Aborted|Violated|Skip)Exception|Assumption failed|Skipped):\s*)+"
)
_SAYS_NOTHING = frozenset(
    {"", "true", "skip", "skipped", "test skipped", "collection skipped", "unconditional skip"}
    | {"failed", "failure", "error", "test failed", "● test suite failed to run", "pending"}
)


def uncoloured(text: str) -> str:
    return _COLOUR.sub("", text) if "[" in text else text


def tail(text: str) -> str:
    """The last lines. None is cut from the left, since a secret is known by how it begins."""
    if len(text) <= _LOOKED_AT:
        return text
    lines = text[-_LOOKED_AT:].partition("\n")[2]
    return lines if lines.strip() else text.rstrip().rpartition("\n")[2][:_LOOKED_AT]


def telling_lines(text: str) -> list[str]:
    """The lines of a message, less colours, source positions and a runner's framing."""
    plain = _PLACE.sub("", _GO_FRAME.sub("", uncoloured(text[:_LOOKED_AT])))
    lines = (line.strip() for line in plain.split("\n"))
    return [line for line in lines if line.lower() not in _SAYS_NOTHING]


def failure_message(*texts: str | None) -> str:
    """The first line that says anything, in the first text that has one."""
    for text in filter(None, texts):
        if lines := telling_lines(text):
            is_traceback = lines[0].startswith("Traceback (most recent call last)")
            return (telling_lines(tail(text)) or lines)[-1] if is_traceback else lines[0]
    return ""


def skip_reason(*texts: str | None) -> str:
    """The first text that gives a reason, without a stack trace."""
    for text in filter(None, texts):
        head = text.partition("\n\tat ")[0]
        # Go prints a test's whole log, in which the reason is the last entry.
        end = tail(head)
        entries = [found.start() for found in _PLACE.finditer(end)]
        reason = " ".join(telling_lines(end[entries[-1] :] if entries else head))
        if found := _PREAMBLE.match(reason):
            reason = reason[found.end() :]
        if reason.lower() not in _SAYS_NOTHING:
            return reason
    return ""
