import pytest

from support.plans import steps_plan
from tallymark.evidence.knowledge import Dependency
from tallymark.readers.knowledge.libraries import parse_library
from tallymark.reports.prospect.patterns.overbuild import find_overbuilt

pytestmark = pytest.mark.covers("REQ-068")

PACKAGES = [Dependency("tenacity", "pyproject.toml", 7), Dependency("zod", "web/package.json", 3)]


def lens(step, library=None):
    return find_overbuilt(steps_plan(step).steps, PACKAGES, library)


@pytest.mark.parametrize(
    ("step", "rung", "leaner"),
    [
        ("Add a PDF exporter in case we need it", "needless", "Leave it out"),
        ("Write a custom CSV parser in `app/a.py`", "standard-library", "`csv`"),
        ("Build a date picker in `web/a.tsx`", "platform", "<input"),
        ("Write a retry decorator in `app/a.py`", "dependency", "`tenacity`"),
        ("Create `app/r.py` with a custom retry helper", "dependency", "`tenacity`"),
        ("Parse `sys.argv` by hand in `app/a.py`", "standard-library", "`argparse`"),
        ("Create a `deepClone` utility in `web/a.ts`", "standard-library", "structuredClone"),
        ("Add a placeholder for future reports", "needless", "Leave it out"),
        ("Add a left-pad helper in `web/a.ts`", "one-line", "padStart"),
        ("Build a plugin system for exporters", "least", "plain functions"),
    ],
)
def test_each_rung_names_the_leaner_way(step, rung, leaner):
    (found,) = lens(step)
    assert found.rung == rung
    assert leaner in found.leaner


@pytest.mark.parametrize(
    "step",
    [
        "Write a CSV parser",  # The repository has two languages.
        "Write a retry decorator in `web/a.ts`",
        "Write a CSV reader in `app/a.py` on `csv.reader`",
        "Add CSV parser tests in `app/a.py`",
        "Add the exporter (in case we need another, it is small)",
    ],
)
def test_with_no_leaner_way_to_name_there_is_no_finding(step):
    assert lens(step) == []


def test_a_dependency_is_cited():
    assert lens("Write a retry decorator in `app/a.py`")[0].source == "pyproject.toml:7"


def test_a_team_extends_the_ladder():
    text = (
        "## own-queue\n**Match:** job queue\n**Rung:** platform\n**Leaner way:** Use cron.\n\n"
        "## no-way-named\n**Match:** scheduler\n"
    )
    library = parse_library(text, "rules/overbuild-patterns.md", 9)
    (found,) = lens("Build a job queue", library)
    assert (found.rung, found.leaner) == ("platform", "Use cron.")
    assert found.source == "rules/overbuild-patterns.md:1"
    assert lens("Build a scheduler", library) == []
