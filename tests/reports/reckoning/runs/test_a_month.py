"""A month of work in three worktrees, with a real pytest."""

import pytest

pytestmark = [pytest.mark.covers("REQ-048"), pytest.mark.slow]

_HEAD = "import pytest\nfrom cart import total\n\n"
_SKIP = "@pytest.mark.skip(reason='needs Redis')\n"


def module(week):
    return (
        f"{_HEAD}def test_req_001_adds():\n    assert total([{week}]) == {week}\n\n"
        f"def test_rounds():\n    assert total([{week}.5]) == {week}\n\n"
        f"{_SKIP}def test_caches():\n    assert total([]) == -{week}\n"
    )


def swap(tree, path, old, new):
    tree.repo.write({path: (tree.repo.path / path).read_text("utf-8").replace(old, new)})


def test_the_ratchet_trips_only_where_evidence_went(shop):
    trips, days = [], iter(range(1, 32))

    def day(tree, *options, commit=None):
        """The tests run before the commit."""
        tree.pytest(*options)
        if commit:
            tree.commit(commit)
        today = next(days)
        run = tree.reckon(on=f"2026-03-{today:02}")
        assert not run.ledger["stale"], today
        trips.extend((today, name) for name in run.tripped)

    shop.repo.write({"tests/test_0.py": module(0)})
    day(shop, commit="Add tests")
    feature, spike = shop.worktree("feature"), shop.worktree("spike")
    for week in range(1, 5):
        path, moved = f"tests/test_{week}.py", f"tests/test_week_{week}.py"
        feature.repo.write({path: module(week)})
        day(feature, commit="Begin a feature")
        swap(feature, path, "test_caches", "test_remembers")
        day(feature, "-k", "rounds")
        spike.repo.write({f"tests/test_spike_{week}.py": module(10 + week)})
        day(spike, *(["-x"] if week % 2 else []), commit="Try something")
        shop.edit()
        day(shop, commit="Tidy")
        feature.repo.git("mv", path, moved)
        feature.commit("Move the tests")
        feature.repo.git("rebase", "-q", "main")
        day(feature)
        swap(feature, moved, "test_rounds", "test_truncates")
        day(feature, commit="Name it better")
        shop.repo.git(
            "merge", "-q", "--squash" if week % 2 else "--no-ff", "--no-commit", "feature"
        )
        day(shop, commit="Merge the feature")
        feature.repo.git("reset", "-q", "--hard", "main")
    assert trips == []

    swap(shop, "tests/test_0.py", "def test_rounds", "def rounds")
    day(shop, commit="Get to green")
    day(feature)
    assert trips == [(30, "test_rounds")]
