"""The code and test probes. They show that a step is anchored, not that its idea is right."""

from collections.abc import Iterator, Sequence

from tallymark.evidence.file_kinds import folder_of, is_source, is_test, stem
from tallymark.evidence.plan import Step
from tallymark.evidence.planning.repository import Facts, Place
from tallymark.reports.prospect.claims.scope import cited
from tallymark.reports.prospect.context import PlanContext, identifiers, imports_of, is_distinctive
from tallymark.reports.prospect.locate import Located, top_of
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.steps import Citation, Finding
from tallymark.reports.prospect.phrases import code, codes

_ANCHORING = ("snippet", "symbol", "lines", "path")
"""The kinds of claim that place a step in the code, the most exact first."""


def code_support(
    context: PlanContext, facts: Facts, step: Step, claims: Sequence[Claim]
) -> list[Finding]:
    """The best anchor, if there is one."""
    held = (c for kind in _ANCHORING for c in claims if c.kind == kind and c.result == "holds")
    for claim in held:
        return [Finding(kind="code", result="upgraded", text=claim.text, citation=claim.citation)]
    for place, text in _other_anchors(context, facts, step):
        return [Finding(kind="code", result="upgraded", text=text, citation=cited(place))]
    return []


def tests_support(context: PlanContext, facts: Facts, step: Step) -> list[Finding]:
    files = _readable(context, facts, step)
    # What a step only reads says nothing of whether its edit is tested.
    only_reads = not context.touched(step)
    paths = [f.path for f in files if f.is_touched or (only_reads and is_source(f.path))]
    unsound = None
    for place, text in _tests(context, facts, step, paths):
        if not (row := context.unsound_tests.get(place.path)):
            return [Finding(kind="test", result="upgraded", text=text, citation=cited(place))]
        unsound = unsound or Finding(
            kind="test",
            result="inconclusive",
            text=f"{code(place.path)} would reach it, but the last reckoning has it as {row[0]}.",
            citation=Citation(kind="row", ref=row[1]),
        )
    if unsound:
        return [unsound]
    sources = list(filter(is_source, paths))
    text = f"No test names {codes(sources, 2)}."
    return [Finding(kind="test", result="no movement", text=text)] if sources else []


def _other_anchors(context: PlanContext, facts: Facts, step: Step) -> Iterator[tuple[Place, str]]:
    for file in context.own_files(step):
        if file.state == "planned" or (file.state == "absent" and file.use.intent == "creates"):
            yield from _new_file(context, file)
        elif file.state == "found" and file.path not in (context.path, *facts.leaving):
            yield Place(file.path, 0), f"{code(file.path)}, which it names, exists."
    for name in filter(is_distinctive, identifiers(step)):
        for place in facts.words.get(name, ()):
            if is_source(place.path) and not is_test(place.path):
                yield place, f"{code(name)}, which it names, is in the code."


def _new_file(context: PlanContext, file: Located) -> Iterator[tuple[Place, str]]:
    folder, top = context.index.nearest_folder(file.path), top_of(file.path)
    what = f"{code(file.path)} {f'comes from step {file.made_by}' if file.made_by else 'is new'}"
    if folder:
        yield Place(folder, 0), f"{what}, and {code(folder)} exists."
    elif folder is not None:
        yield Place(".", 0), f"{what}, with no folder in its path."
    elif top in context.founded:
        yield Place(".", 0), f"{what}, in {code(top)}, which the plan sets up."


def _tests(
    context: PlanContext, facts: Facts, step: Step, paths: Sequence[str]
) -> Iterator[tuple[Place, str]]:
    for name in identifiers(step):
        for defined in facts.definitions.get(name, ()):
            in_reach = defined.path in paths or not (context.touched(step) or paths)
            if in_reach and not is_test(defined.path):
                uses = _in_tests(facts, name, defined.path)
                if not is_distinctive(name):  # Elsewhere, a plain word may mean anything.
                    uses = [use for use in uses if use.path in _named_for(context, defined.path)]
                yield from ((place, f"A test uses {code(name)}.") for place in uses)
    for path in paths:
        for term in imports_of(path):
            for place in _in_tests(facts, term, path):
                yield place, f"A test refers to {code(path)}."
        for test in _named_for(context, path):
            yield Place(test, 1), f"A test file is named for {code(path)}."
    if all(map(is_test, paths)):
        yield from ((Place(path, 1), "It works on a test that exists.") for path in paths)


def _named_for(context: PlanContext, path: str) -> list[str]:
    """A namesake in another language, or of another `utils`, is not this file's test."""
    suffix = path.rpartition(".")[2].rstrip("x")
    tests = context.index.tests_named_for.get(stem(path).lower(), [])
    tests = [test for test in tests if test.rpartition(".")[2].rstrip("x") == suffix]
    if len(context.index.ending_with(path.rpartition("/")[2])) == 1:
        return tests
    own = folder_of(path).rpartition("/")[2]
    return [test for test in tests if own in test.split("/")]


def _in_tests(facts: Facts, term: str, path: str) -> list[Place]:
    """Where tests have a term, those that are nearest to `path` first."""
    name, folder = stem(path).lower(), folder_of(path)
    places = (place for place in facts.words.get(term, ()) if is_test(place.path))
    return sorted(places, key=lambda p: (name not in p.path.lower(), folder_of(p.path) != folder))


def _readable(context: PlanContext, facts: Facts, step: Step) -> list[Located]:
    files = context.own_files(step)
    return [f for f in files if f.is_file and f.path not in (context.path, *facts.leaving)]
