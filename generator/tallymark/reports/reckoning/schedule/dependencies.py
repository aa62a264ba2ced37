"""What must come before what, by the dependencies that someone wrote."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tallymark.reports.reckoning.model.ledger import Cause
from tallymark.reports.reckoning.model.schedule import Job
from tallymark.reports.reckoning.rules.subjects import Subjects

Graph = dict[str, list[str]]

_SETTLED = ("verified-done", "retirable", "waived")


class Dependencies:
    """A graph of jobs and open rows. A row that is no job waits for the jobs that settle it."""

    def __init__(self, subjects: Subjects, jobs: Sequence[Job], causes: Sequence[Cause]) -> None:
        self._jobs = {job.id for job in jobs}
        self._graph = _graph(subjects, jobs, causes)
        self.cycles: list[list[str]] = []
        self._depth: dict[str, int] = {}
        for members in _components(self._graph):
            before = (n for member in members for n in self._graph.get(member, ()))
            depths = [self._depth[n] + (n in self._jobs) for n in before if n in self._depth]
            # Leaving a cycle by a member that is no job must still wait for the jobs in it.
            waits = any(member in self._jobs for member in members)
            for member in members:
                self._depth[member] = max(depths, default=0) + (waits and member not in self._jobs)
            if len(members) > 1:
                self.cycles.append(sorted(members))
        self.cycles.sort()

    def depth(self, job: str) -> int:
        """How many jobs must be done one after another before it. A cycle counts as one."""
        return self._depth.get(job, 0)

    def waits_for(self, job: str) -> set[str]:
        """The nearest jobs before it, and the open rows on the way to them."""
        found: set[str] = set()
        queue = list(self._graph.get(job, ()))
        while queue:
            if (node := queue.pop()) not in found:
                found.add(node)
                queue += () if node in self._jobs else self._graph.get(node, ())
        return found - {job}


def _graph(subjects: Subjects, jobs: Sequence[Job], causes: Sequence[Cause]) -> Graph:
    written = {
        subject.id: {
            other.id
            for name in subject.depends_on
            for other in subjects.called(name)
            if other is not subject and other.class_ not in _SETTLED
        }
        for subject in subjects
        if subject.depends_on and subject.class_ not in _SETTLED
    }
    edges = defaultdict(set, {row: set(before) for row, before in written.items()})
    wanted = {row for before in written.values() for row in before}
    cases = {cause.id: cause.cases for cause in causes}
    for job in jobs:
        for row in wanted.intersection((*job.rows, *cases.get(job.id, ()))):
            edges[row].add(job.id)
        if job.id not in cases and job.rows:
            edges[job.id].update(*(written.get(row, ()) for row in job.rows))
            edges[job.id].difference_update([job.id, *job.rows])
    return {node: sorted(edges[node]) for node in sorted(edges)}


def _components(graph: Graph) -> Iterator[list[str]]:
    """Kosaraju's strongly connected components, each after all that it waits for."""
    waiters: defaultdict[str, list[str]] = defaultdict(list)
    for node, before in graph.items():
        for other in before:
            waiters[other].append(node)
    seen: set[str] = set()
    order = [done for node in [*graph, *waiters] for done in _finishing(waiters, node, seen)]
    seen.clear()
    for node in reversed(order):
        if members := list(_finishing(graph, node, seen)):
            yield members


def _finishing(graph: Graph, start: str, seen: set[str]) -> Iterator[str]:
    """The unseen nodes from `start`, depth first. A chain may be too long to recurse down."""
    if start in seen:
        return
    seen.add(start)
    stack = [(start, iter(graph.get(start, ())))]
    while stack:
        node, rest = stack[-1]
        following = next((other for other in rest if other not in seen), None)
        if following is None:
            stack.pop()
            yield node
        else:
            seen.add(following)
            stack.append((following, iter(graph.get(following, ()))))
