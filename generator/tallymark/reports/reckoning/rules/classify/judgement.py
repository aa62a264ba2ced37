"""The judgements and phrases that the classifiers share."""

from collections.abc import Iterable, Sequence

from tallymark.core.wording import listed
from tallymark.reports.reckoning.model.row import Class
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject


def set_aside(how: str, reason: str) -> Judgement:
    return Judgement(
        "waived", sentence(how, reason), "None, for as long as that reason holds.", reason
    )


def sentence(opening: str, detail: str = "") -> str:
    if not detail:
        return f"{opening}."
    return f"{opening}: {detail}" + ("" if detail.endswith((".", "…", "!", "?")) else ".")


def among(subjects: Iterable[Subject], *classes: Class) -> list[Subject]:
    return [subject for subject in subjects if subject.class_ in classes]


def named(subjects: Sequence[Subject]) -> str:
    return listed([subject.id for subject in subjects], 2)


def unknown_word(subject: Subject, class_: Class, remedy: str) -> Judgement:
    why = f"Its status, “{subject.claim}”, is no word that Tallymark knows."
    return Judgement(class_, why, remedy, unclassified=True)
