"""The code and test probes. They show that a step is anchored, not that its idea is right."""

from collections.abc import Iterator, Sequence

from tallymark.evidence.file_kinds import folder_of, is_source, is_test, stem
from tallymark.evidence.plan import Step
from tallymark.evidence.repository import Facts, Place, as_literal
from tallymark.reports.prospect.context import (
    PlanContext,
    identifiers,
    imports_of,
    is_distinctive,
    plain_names,
)
from tallymark.reports.prospect.locate import NOT_LOOKED_AT, Located, top_of
from tallymark.reports.prospect.model.steps import Citation, Finding
from tallymark.reports.prospect.phrases import code, codes

_MOST_DEFINITIONS = 8


def probe_code(context: PlanContext, facts: Facts, step: Step) -> list[Finding]:
    """The best anchor, if there is one, and the files that were left alone."""
    files = context.files[step.number]
    left_alone: dict[str, list[str]] = {}
    for file in files:
        if why := NOT_LOOKED_AT.get("outside" if file.path in facts.leaving else file.state):
            left_alone.setdefault(why, []).append(file.path)
    unread = [
        Finding(kind="code", result="inconclusive", text=f"Not looked at, {why}: {codes(paths)}.")
        for why, paths in left_alone.items()
    ]
    anchor = next(_anchors(context, facts, step), None)
    if anchor is None and (text := _nothing_found(files, step)):
        anchor = Finding(kind="code", result="no movement", text=text)
    return [anchor, *unread] if anchor else unread


def probe_tests(context: PlanContext, facts: Facts, step: Step) -> list[Finding]:
    files = _readable(context, facts, step)
    # What a step only reads says nothing of whether its edit is tested.
    files = [f for f in files if f.is_touched] if context.touched(step) else files
    unsound = None
    for place, text in _tests(context, facts, step, files):
        if not (row := context.unsound_tests.get(place.path)):
            return [Finding(kind="test", result="upgraded", text=text, citation=_cite(place))]
        unsound = unsound or Finding(
            kind="test",
            result="inconclusive",
            text=f"{code(place.path)} would reach it, but the last reckoning has it as {row[0]}.",
            citation=Citation(kind="row", ref=row[1]),
        )
    if unsound:
        return [unsound]
    sources = [file.path for file in files if is_source(file.path)]
    text = f"No test names {codes(sources, 2)}."
    return [Finding(kind="test", result="no movement", text=text)] if sources else []


def defined_names(context: PlanContext, facts: Facts, step: Step) -> list[tuple[str, Place]]:
    """The step's names that the repository defines: distinctive ones first, then its own files'."""
    own = {file.path: file.is_touched for file in context.files[step.number] if file.is_file}
    ranked = []
    for name in identifiers(step):
        places = facts.definitions.get(name, ())
        if here := [place for place in places if place.path in own]:
            ranked.append((0 if own[here[0].path] else 1, name, here[0]))
        elif is_distinctive(name):
            places = [place for place in places if not is_test(place.path)]
            if 0 < len(places) <= _MOST_DEFINITIONS:
                ranked.append((2, name, places[0]))
        elif len(places) == 1 and name in plain_names(step) and not is_test(places[0].path):
            ranked.append((2, name, places[0]))
    ranked.sort(key=lambda entry: (not is_distinctive(entry[1]), entry[0]))
    return [(name, place) for _, name, place in ranked]


def _anchors(context: PlanContext, facts: Facts, step: Step) -> Iterator[Finding]:
    """The most telling first."""
    files = _readable(context, facts, step)
    touched = [file.path for file in files if file.is_touched]
    names = defined_names(context, facts, step)
    for name, place in names:
        if place.path in touched:
            yield _anchor(f"{code(name)} is defined in a file that it changes.", place)
    if touched := sorted(touched, key=is_test):
        yield _anchor(
            f"{codes(touched, 2)} exist{'' if touched[1:] else 's'}.", Place(touched[0], 1)
        )
    for file in context.files[step.number]:
        if file.state == "planned" or (file.state == "absent" and file.use.intent == "creates"):
            yield from _new_file(context, file)
    for name, place in names:
        yield _anchor(f"{code(name)}, which it names, is defined.", place)
    for file in files:
        yield _anchor(f"{code(file.path)}, which it names, exists.", Place(file.path, 1))
    for file in context.files[step.number]:
        if file.state == "found" and not file.is_file:
            yield _anchor(f"The folder {code(file.path)} exists.", Place(file.path, 0))
    yield from _other_names(context, facts, step)
    if home := context.inferred_files.get(step.number):
        yield _anchor(home.text, home.place)


def _other_names(context: PlanContext, facts: Facts, step: Step) -> Iterator[Finding]:
    for name in step.names:
        if (is_distinctive(name) or "-" in name) and (path := context.index.named(name)):
            yield _anchor(f"{code(name)}, which it names, is {code(path)}.", Place(path, 0))
    for name in filter(is_distinctive, identifiers(step)):
        for place in facts.definitions.get(as_literal(name), ()):
            if not is_test(place.path):
                yield _anchor(f"{code(name)}, which it names, is a string in the code.", place)


def _new_file(context: PlanContext, file: Located) -> Iterator[Finding]:
    folder, top = context.index.nearest_folder(file.path), top_of(file.path)
    what = f"{code(file.path)} {f'comes from step {file.made_by}' if file.made_by else 'is new'}"
    if folder:
        yield _anchor(f"{what}, and {code(folder)} exists.", Place(folder, 0))
    elif folder is not None:
        yield _anchor(f"{what}, with no folder in its path.", Place(".", 0))
    elif top in context.founded:
        yield _anchor(f"{what}, in {code(top)}, which the plan sets up.", Place(".", 0))


def _tests(
    context: PlanContext, facts: Facts, step: Step, files: Sequence[Located]
) -> Iterator[tuple[Place, str]]:
    paths = [file.path for file in files]
    for name, defined in defined_names(context, facts, step):
        in_reach = defined.path in paths or not context.touched(step)
        if in_reach and not is_test(defined.path):
            uses = facts.test_uses.get(name, ())
            if not is_distinctive(name):  # Elsewhere, a plain word may mean anything.
                own_tests = _named_for(context, defined.path)
                uses = [place for place in uses if place.path in own_tests]
            for place in _nearest(uses, defined.path):
                yield place, f"A test uses {code(name)}."
    for path in paths:
        for term in imports_of(path):
            for place in _nearest(facts.test_uses.get(term, ()), path):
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


def _nearest(places: Sequence[Place], path: str) -> list[Place]:
    name, folder = stem(path).lower(), folder_of(path)
    return sorted(places, key=lambda p: (name not in p.path.lower(), folder_of(p.path) != folder))


def _nothing_found(files: Sequence[Located], step: Step) -> str:
    parts = []
    if absent := [f.path for f in files if f.state == "absent" and f.use.intent != "creates"]:
        parts.append(f"No file is called {codes(absent, 2)}.")
    if new := [f.path for f in files if f.state in ("absent", "planned") and f.path not in absent]:
        parts.append(f"No folder of {codes(new, 2)} exists yet.")
    if several := [f.path for f in files if f.state == "ambiguous"]:
        parts.append(f"{codes(several, 2)} could be any of several files.")
    if not files:
        parts.append("It names no file.")
    if step.names:
        parts.append(f"No definition was found for {codes(step.names)}.")
    return " ".join(parts)


def _readable(context: PlanContext, facts: Facts, step: Step) -> list[Located]:
    files = context.files[step.number]
    return [
        f for f in files if f.is_file and f.path not in facts.leaving and f.path != context.path
    ]


def _anchor(text: str, place: Place) -> Finding:
    return Finding(kind="code", result="upgraded", text=text, citation=_cite(place))


def _cite(place: Place) -> Citation:
    return Citation(kind="file", ref=place.path, line=place.line or None)
