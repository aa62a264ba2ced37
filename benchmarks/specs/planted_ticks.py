"""False ticks with a known answer: tasks ticked at the commit that added their list, where they
name a file that only a later commit added."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tallymark.evidence.file_kinds import is_source
from tallymark.evidence.specs import Task
from tallymark.git.log import RAW, read_log
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.readers.specs.checks import check_tasks
from tallymark.readers.specs.layouts import TASK_LIST, discover
from tallymark.readers.specs.tasks import read_tasks

_PATH = re.compile(r"[\w.-]+(?:/[\w.-]+)+\.\w+")


def plant_ticks(folder: Path, most: int) -> Iterator[tuple[Task, bool]]:
    """Each planted task, and whether it is contradicted."""
    git = Git(folder)
    log = list(read_log(git, *RAW, "--reverse", "--topo-order", "--no-renames", "--diff-filter=A"))
    born: dict[str, int] = {}
    for at, commit in enumerate(log):
        for change in commit.changes:
            born.setdefault(change.path, at)
    lists = []
    for path in (each for each in discover(born) if each.endswith(TASK_LIST)):
        tree = Tree(git, log[born[path]].name)
        later = {name for name, at in born.items() if at > born[path] and is_source(name)}
        tasks = read_tasks(tree.read(path, 10**7).split("\n"), path, "")
        if early := [t for t in tasks if not t.ticked and later & {*_PATH.findall(t.text)}]:
            lists.append((tree, [replace(task, ticked=True) for task in early]))
    for tree, tasks in random.Random(0).sample(lists, min(most, len(lists))):
        checks = check_tasks(tree, tasks)
        yield from ((task, bool(checks[task.id].never_made)) for task in tasks)
