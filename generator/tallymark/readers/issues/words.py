"""What trackers' own words mean, for exports and for the live services alike."""

import re
from collections.abc import Iterable
from typing import Literal

State = Literal["open", "closed", "declined"]

_BUG = re.compile(r"(?:(?:type|kind|t|c)\W{1,3})?(?:bugs?|defects?|regression|bug report)")
_CLOSED = frozenset({"done", "closed", "resolved", "completed", "complete", "fixed", "released"})
_DECLINED = frozenset(
    """
    wontdo wontfix willnotdo willnotfix notplanned duplicate declined rejected canceled cancelled
    cannotreproduce invalid obsolete abandoned incomplete notabug notaproblem bydesign
    worksasdesigned workingasintended outofscope
    """.split()  # noqa: SIM905
)
_USUAL = {
    "status": """
        todo open new reopened backlog triage unstarted started inprogress inreview review
        selectedfordevelopment blocked onhold waiting pending
        """,
    "resolution": "unresolved none",
    "type": "story task subtask epic feature newfeature improvement initiative spike chore",
}


def is_known(kind: str, word: str) -> bool:
    """Whether the meaning of a status, resolution or type is known, and not only assumed."""
    letters = _letters(word)
    is_telling = is_bug([word]) if kind == "type" else letters in _CLOSED | _DECLINED
    return not word or is_telling or letters in _USUAL[kind].split()


def is_bug(types_and_labels: Iterable[str]) -> bool:
    """`Bug`, `type: bug` and `🐛 bug` are. `not a bug` and `debug` are not."""
    plain = (
        re.sub(r"^:\w+:|^\W+|\W+$", "", name[:100].lower()).strip() for name in types_and_labels
    )
    return any(_BUG.fullmatch(name) for name in plain)


def state_of(status: str, category: str = "", resolution: str = "") -> State:
    """A category decides where there is one: a reopened Jira issue often keeps its resolution."""
    status, category, resolution = map(_letters, (status, category, resolution))
    if category:
        closed = category in _CLOSED | _DECLINED
    else:
        resolved = resolution not in ("", "unresolved", "none") and status != "reopened"
        closed = resolved or status in _CLOSED | _DECLINED
    if not closed:
        return "open"
    return "closed" if _DECLINED.isdisjoint((status, category, resolution)) else "declined"


def _letters(words: str) -> str:
    return "".join(filter(str.isalpha, words.lower()))
