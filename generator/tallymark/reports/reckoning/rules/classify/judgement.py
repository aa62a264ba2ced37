"""What the classifiers give, and the phrases that they share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tallymark.core.wording import listed
from tallymark.reports.reckoning.model.row import Class
from tallymark.reports.reckoning.rules.subjects import Subject


class Judgement(NamedTuple):
    class_: Class
    why: str
    remedy: str = "None needed."
    waiver: str = ""


def set_aside(how: str, reason: str) -> Judgement:
    return Judgement(
        "waived", sentence(how, reason), "None, for as long as that reason holds.", reason
    )


def sentence(opening: str, detail: str = "") -> str:
    if not detail:
        return f"{opening}."
    return f"{opening}: {detail}" + ("" if detail.endswith((".", "…", "!", "?")) else ".")


def among(subjects: Iterable[Subject], *classes: Class) -> list[Subject]:
    return [subject for subject in subjects if subject.row.class_ in classes]


def named(subjects: Sequence[Subject]) -> str:
    return listed([subject.row.id for subject in subjects], 2)


def unknown_word(subject: Subject) -> str:
    return f"Its status, “{subject.row.claim}”, is no word that Tallymark knows."
