"""python -m benchmarks.review REPOSITORY... [--commits 50]

Takes each repository's newest commits that change a file of tests, and reviews each against its
parent. Every block is printed, to be read. Then each weakening that applies is planted in one test
of the commit, drawn with a fixed seed, and the commit is reviewed again.
"""

import argparse
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.review.plants import PLANTS, REMOVALS
from tallymark.evidence.source import SourceTest
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.readers.source.languages import rules_for
from tallymark.readers.source.paths import is_test_side, paths_with_tests
from tallymark.reports.review.compare.tests import ComparedTests, compare_tests
from tallymark.reports.review.load.diff import Diff


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=50)
    parser.add_argument("--plants", type=int, default=2, help="in each commit")
    parser.add_argument("--notes", action="store_true", help="print what does not block too")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for source in arguments.repositories:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["git", "clone", "-q", "--bare", "--shared", source, folder], check=True)
            git = Git(Path(folder))
            print(f"\n{source} at {git.commit()}")
            for commit in islice(_commits_with_tests(git), arguments.commits):
                counts += _backtest(git, commit, arguments.plants, arguments.notes)
    print(f"\n{counts['blocked']} of {counts['commits']} commits are blocked")
    for name in ("all", *PLANTS):
        print(f"{name}: {counts[f'caught {name}']} of {counts[f'planted {name}']} caught")
    print(f"{counts['noted']} of those that were missed got a finding that does not block")


def _commits_with_tests(git: Git) -> Iterator[str]:
    log = git.text(
        "log", "--no-merges", "--min-parents=1", "--name-only", "--format=%x00%H", "-3000"
    )
    for entry in log.split("\0")[1:]:
        commit, *paths = entry.split("\n")
        if any(rules_for(path) and is_test_side(path) for path in paths_with_tests(paths)):
            yield commit


def _compare(git: Git, commit: str, after: str) -> ComparedTests:
    return compare_tests(Diff(Tree(git, git.commit(f"{commit}^")), Tree(git, after)))


def _backtest(git: Git, commit: str, plants: int, notes: bool) -> Counter[str]:
    compared = _compare(git, commit, commit)
    blocks = [finding for finding in compared.findings if finding.blocks]
    counts = Counter(commits=1, blocked=bool(blocks))
    if blocks:
        print(f"BLOCKED {git.text('log', '-1', '--format=%h %s', commit)}")
    for finding in compared.findings if notes else blocks:
        word = "" if finding.blocks else f"note {commit[:9]} "
        print(f"    {word}{finding.kind} {finding.subject}: {finding.text}")
    flagged = {finding.subject for finding in compared.findings}
    targets = [
        after.test
        for before, after in compared.pairing.kept
        if before.test.id == after.test.id and after.test.id not in flagged
        if not (after.test.skip or after.test.hollow)
    ]
    draw = random.Random(commit)
    tries = (
        (name, draw.choice(targets)) for name in draw.sample([*PLANTS], len(PLANTS)) if targets
    )
    outcomes = ((name, test, _outcome(git, commit, name, test)) for name, test in tries)
    for name, test, outcome in islice((it for it in outcomes if it[2] is not None), plants):
        counts.update(f"planted {key}" for key in ("all", name))
        counts.update(f"caught {key}" for key in ("all", name) if outcome == "caught")
        counts[str(outcome)] += 1
        if outcome != "caught":
            print(f"{str(outcome).upper()} {commit[:9]} {name}: {test.id}")
    return counts


def _outcome(git: Git, commit: str, name: str, test: SourceTest) -> str | None:
    """None where the weakening does not apply, or leaves a file that no longer parses."""
    plant = PLANTS[name]
    lines = git.run("cat-file", "blob", f"{commit}:{test.path}").decode().split("\n")
    decorators = [it.line for it in test.annotations if it.kind == "tag" and name in REMOVALS]
    start = min([test.line, *decorators]) - 1
    edited = plant.edit(lines[start : test.end_line], test)
    if edited is None:
        return None
    text = "\n".join([*lines[:start], *edited, *lines[test.end_line :]])
    compared = _compare(git, commit, _with_file(git, commit, test.path, text))
    if test.path in compared.change.unread:
        return None
    found = [it for it in compared.findings if f"{it.subject}::".startswith(f"{test.id}::")]
    if any(it.kind in plant.caught_by and (it.blocks or not plant.must_block) for it in found):
        return "caught"
    return "noted" if found else "missed"


def _with_file(git: Git, commit: str, path: str, text: str) -> str:
    """A tree that is the commit's, but for one file."""
    blob = git.run("hash-object", "-w", "--stdin", stdin=text.encode()).decode().strip()
    git.run("read-tree", commit)
    git.run("update-index", "--index-info", stdin=f"100644 {blob}\t{path}\n".encode())
    return git.text("write-tree")


if __name__ == "__main__":
    main()
