"""Reads what a plan calls a piece of work: `Task 3`, `U1.`, `2.1`, `Phase B`, `步骤一`."""

import re
from dataclasses import dataclass
from typing import Literal

from tallymark.readers.plans.words.verbs import word_set

LabelKind = Literal["phase", "task", "step", "code", "number", "series", "topic", "none"]
"""`code` is as in `T004`, and `series` any other word with a number, as in `Component 2:`. A
`topic` numbers what is no work: `FR-001`, `Option B`."""

_WORDS: dict[LabelKind, str] = {
    "phase": "phase(?: group)?|stage|milestone|part|wave|sprints?|weeks?|days?|iteration|chunk"
    "|track|batch|group|theme|gate|epic|workstream|tier|priority|semana|fase|etapa|hito|meilenstein"
    "|jalon|фаза|этап|етап|faza|etap|giai đoạn|阶段|階段|里程碑|フェーズ|페이즈"
    "|lane|sub-?phase|checkpoint|round|session|month|día|dia|semaine|woche|tahap|aşama|faz"
    "|спринт|неделя|المرحلة",
    "task": "task|sub-?task|implementation unit|unit|work package|work item|change|fix|slice|pr"
    "|patch|uow|commit|item|ticket|story|todo|action|cambio|tarea|tarefa|tâche|aufgabe|compito|taak|zadanie"
    "|изменение|задача|задание|任务|任務|改动|修复|タスク|変更|작업|태스크|변경",
    "step": "step|paso|passo|étape|schritt|stap|steg|krok|bước|шаг|крок|步骤|步驟|ステップ"
    "|手順|단계|langkah|الخطوة",
}
TOPICS = word_set(
    """
    AC AD ADR AE ALT ASM CHK CON DD DEC DEP FR GOAL GUD KD KTD NFR OQ PAT Q R REQ RISK SC SEC US V
    alternative appendix approach case challenge criterion decision example figure finding flow
    gap goal hypothesis layer level option path pattern principle problem question requirement risk
    rule scenario section table test version cause mistake update
    """
)
_LONGEST_LABEL = 40
_PHASE_CODES = ("M", "P")
_HAN = "一二三四五六七八九十"
_COUNT = (
    r"[A-Z]{0,3}-?\d{1,4}[A-Za-z]?(?:[.\u2013-]\d{1,3}[A-Za-z]?){0,3}|[IVX]{1,4}|[\u2160-\u216b]"
    r"|[A-Z](?:\.\d{1,2})?"
    r"|(?i:zero|one|two|three|four|five|six|seven|eight|nine|ten)(?=$|:| [—\u2013-] )"
    rf"|[{_HAN}]{{1,3}}(?!\w)"
)
_END = r"(?![A-Za-z0-9_'])"
_ORNAMENT = r"[^\w`]{0,8}"
_SECTION = rf"(?:[\d.]{{1,6}}\)? |[{_HAN}]{{1,3}}、 ?)?"
# `PROBE-7` is no `PR`.
_JOINT = r"(?:(?<![A-Za-z])|(?![A-Za-z]))[ -]?#?"
_WORDED = [
    (kind, re.compile(rf"{_ORNAMENT}{_SECTION}((?i:({words})){_JOINT}({_COUNT})){_END}"))
    for kind, words in _WORDS.items()
]
_COUNTED_FIRST = re.compile(
    rf"{_ORNAMENT}{_SECTION}(第? ?([\d{_HAN}]{{1,3}}(?:[-~]\d{{1,2}})?) ?"
    r"(步|阶段|階段|段階|周|週|批|期|단계|주차))"
)
_CODE = re.compile(rf"{_ORNAMENT}(([A-Z]{{1,4}})-?(\d{{1,4}}(?:[.-]\d{{1,3}}){{0,2}}[a-z]?)){_END}")
_SERIES = re.compile(rf"{_ORNAMENT}(([^\W\d_]{{3,16}}) #?({_COUNT}))(?=[:.] |\uff1a| [—\u2013-] )")
_NUMBER = re.compile(
    rf"{_ORNAMENT}(\d{{1,3}}(?:\.\d{{1,3}}){{1,3}}[a-z]?(?=[.):*\s\u3040-\u9fff]|[A-Z][a-z]{{2}})"
    r"|\d(?=\ufe0f?\u20e3)|(?:\d{1,3}[A-Za-z]?|[A-L]|[IVX]{1,4}|(?:[A-H]|[IVX]{1,4})\.\d{1,2})(?=[.):]\s"
    r"|[、\uff0e]| [—\u2013-] ))"
)
_SEPARATOR = re.compile(r"[\s.:)\]*、\uff0e\uff1a—\u2013\ufe0f\u20e3·]*(?:-{1,3} )?")
_MARKERS = re.compile(r"(?:(?:\[[A-Z][\w-]{0,11}\]|\(P\))\s*)*")


@dataclass(frozen=True, slots=True)
class Label:
    kind: LabelKind
    rest: str
    """The text after the label."""
    text: str = ""
    series: str = ""
    """What it shares with its fellows: `task`, or the `T` of `T004`."""
    count: str = ""

    @property
    def is_worded(self) -> bool:
        return self.kind in _WORDS

    @property
    def group(self) -> str:
        """The `2` of `2.1`, or nothing."""
        return self.count.rpartition(".")[0]

    @property
    def place(self) -> tuple[tuple[int, str], ...]:
        """Sorts as the count does, with `10` after `9`."""
        return tuple((len(part), part) for part in re.findall(r"\d+|[^\W\d]", self.count))


def label_of(text: str) -> Label:
    def after(found: re.Match[str]) -> str:
        return _unmarked(_SEPARATOR.sub("", text[found.end() :], count=1))

    for kind, pattern in _WORDED:
        if found := pattern.match(text):
            return Label(kind, after(found), found[1], found[2].lower().removesuffix("s"), found[3])
    if found := _COUNTED_FIRST.match(text):
        kind = "step" if found[3] in ("步", "단계") else "phase"
        return Label(kind, after(found), found[1], found[3], found[2])
    if found := _CODE.match(text):
        kind = "topic" if found[2] in TOPICS else "phase" if found[2] in _PHASE_CODES else "code"
        return Label(kind, after(found), found[1], found[2], found[3])
    if found := _SERIES.match(text):
        word = found[2].lower()
        return Label(
            "topic" if word in TOPICS else "series", after(found), found[1], word, found[3]
        )
    if found := _NUMBER.match(text):
        return Label("number", after(found), found[1], count=found[1])
    return Label("none", _unmarked(text))


def is_titled(text: str) -> bool:
    """It begins as `Step 2:` does, and not as `step 2 needs` does."""
    label = label_of(text[:_LONGEST_LABEL])
    is_word = label.is_worded and label.series not in _PHASE_CODES
    return is_word and text.removeprefix(label.text).startswith((":", "\uff1a", " — ", " - "))


def _unmarked(text: str) -> str:
    """Less the likes of `[P] [US1]`."""
    return _MARKERS.sub("", text, count=1)
