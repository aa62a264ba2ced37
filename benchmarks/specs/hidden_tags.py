"""Suggestions with a known answer: the tests that cite a scenario, with all that says so hidden."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tallymark.project.workspace import Workspace
from tallymark.readers.source.index import read_bodies
from tallymark.reports.reckoning.load.gather import gather
from tallymark.reports.reckoning.ties.ranking import Ranking
from tallymark.reports.reckoning.ties.run import MOST_CANDIDATES
from tallymark.startup import open_session

_TAG = re.compile(r"""\.openspec\(\s*(['"`]).*?\1,?\s*\)|\b[A-Z]+(?:-[A-Z]+)*-\d+""", re.S)


def ranks_with_tags_hidden(folder: Path) -> Iterator[tuple[str, int | None]]:
    """Each tied scenario in force, and the place of its first right suggestion."""
    session = open_session(Workspace.open(folder, None), save=False)
    inputs = gather(session)
    right: defaultdict[str, set[str]] = defaultdict(set)
    for tie in inputs.ties:
        right[tie.promise].add(tie.test)
    tied = [each for each in inputs.requirements if each.id in right]
    titles = {title for each in tied for title in each.titles if title}
    loosely = (r"\W+".join(re.findall(r"\w+", t)) for t in sorted(titles, key=len, reverse=True))
    repeated = re.compile("|".join(loosely) or "(?!)", re.I)

    def hidden(text: str) -> str:
        return repeated.sub("", _TAG.sub("", text))

    bodies, ids = {}, {}
    for test, body in read_bodies(session.tree, inputs.source.tests()).items():
        groups = tuple(replace(g, name=hidden(g.name), annotations=()) for g in test.groups)
        bare = replace(test, name=hidden(test.name), groups=groups, annotations=())
        bodies[bare], ids[bare] = hidden(body), test.id
    ranking = Ranking(bodies)
    for promise in (each for each in tied if each.status != "proposed"):
        found = [ids[each.test] for each in ranking.likeliest(promise, MOST_CANDIDATES)]
        yield promise.id, next((at for at, it in enumerate(found) if it in right[promise.id]), None)
