"""The manual's examples are read as it says."""

import re

import pytest

from support.needs import ROOT
from support.plans import plan_of
from tallymark.readers.knowledge.index import parse_index
from tallymark.readers.knowledge.libraries import parse_library
from tallymark.reports.prospect.patterns.check import BUILT_IN_LIBRARY

pytestmark = pytest.mark.covers("REQ-065")

PAGE = (ROOT / "content" / "plans.md").read_text(encoding="utf-8")


def test_every_built_in_pattern_is_listed():
    table = PAGE.partition("| Pattern | Fires when |")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `([\w-]+)` \|", table, re.MULTILINE)
    assert listed == [pattern.name for pattern in BUILT_IN_LIBRARY.patterns]


def test_the_examples_are_read():
    plan, index, library, lens = re.findall(r"```markdown\n(.*?)```", PAGE, re.DOTALL)
    first, second = plan_of(plan).steps
    assert (first.paths("creates"), first.paths("changes")) == (
        ["shop/export.py"],
        ["shop/models.py"],
    )
    assert (bool(first.check), second.depends_on) == (True, (1,))
    assert list(parse_index(index, 9)) == ["auth", "cache"]
    assert parse_library(library, "", 9).patterns[0].phrases == ("add a sleep", "time.sleep")
    assert parse_library(lens, "", 9).patterns[0].rung == "dependency"
