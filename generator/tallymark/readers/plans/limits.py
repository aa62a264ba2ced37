"""Refuses what cannot be a plan, before the work of reading it."""

import re

from tallymark.core.errors import InputError
from tallymark.core.text import check_size
from tallymark.project.settings.limits import Limits

_ENTRY = re.compile(r"^[ \t]{0,40}(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]|<li\b", re.MULTILINE)
# Counting steps takes a parse. A text with this many list items for each allowed step gets none.
_ENTRIES_PER_STEP = 20
_REMEDY = "Split the plan, or raise the setting `limits.plan_steps`."


def empty_plan(name: str) -> InputError:
    return InputError("the plan is empty", path=name, remedy="Write its goal and its steps.")


def check_text(text: str, name: str, limits: Limits) -> None:
    check_size(len(text), name, limits.document_bytes)
    if not text.strip():
        raise empty_plan(name)
    # The Markdown parser tries each as the start of a link, and takes a minute over a million.
    if (brackets := text.count("[")) > _ENTRIES_PER_STEP * limits.plan_steps:
        cause = f"{brackets:,} square brackets are too many for {limits.plan_steps:,} steps"
        raise InputError(cause, path=name, remedy=_REMEDY)
    entries = sum(1 for _ in _ENTRY.finditer(text))
    if entries > _ENTRIES_PER_STEP * limits.plan_steps:
        cause = f"{entries:,} items and headings are too many for {limits.plan_steps:,} steps"
        raise InputError(cause, path=name, remedy=_REMEDY)


def check_steps(count: int, name: str, limits: Limits) -> None:
    if count > limits.plan_steps:
        cause = f"{count:,} steps is over the limit of {limits.plan_steps:,}"
        raise InputError(cause, path=name, remedy=_REMEDY)
