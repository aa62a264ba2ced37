"""What a step's own words tell: how concrete it is, what it adds, and whether it divides."""

import re
from collections.abc import Mapping, Sequence

from tallymark.core.wording import counted, listed
from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.plan import Step
from tallymark.evidence.planning.repository import Facts
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.locate import Located
from tallymark.reports.prospect.model.steps import Concreteness, Cost
from tallymark.reports.prospect.phrases import codes, quoted

_MANY_FILES = 8
_FILES_OF_A_JOB = 3

_DATA = r"(?:data|database|db|rows|records|tables?|users|accounts|customers|schema)"
_MIGRATION = re.compile(
    rf"(?:^|\b(?:and|then) )(?:(?:migrate|backfill|re-?index) (?:\S+ ){{0,4}}{_DATA}"
    r"(?=\W*$| (?:to|into|from|in|for|with|and|table|using)\b| \()"
    r"|(?:run|apply|execute) (?:\S+ ){0,3}(?:migrations?|backfill)\b(?! tests?)"
    r"|(?:add|write|create) (?:\S+ ){0,3}migration (?:\S+ ){0,3}(?:drop|backfill|convert|delet))",
    re.I,
)
_DEPLOY = re.compile(
    r"(?:^|\b(?:and|then) )(?:deploy|roll ?out|cut ?over)(?: |$)"
    r"|^(?:release|ship|promote|switch|enable) .{0,60}\b(?:to|in) prod(?:uction)?\b",
    re.I,
)
_IS_A_TRIAL = re.compile(
    r"(?!.*\bprod).*\b(?:smoke|stag(?:ing|e[sd])|gates?|local(?:ly)?|preview)\b.*", re.I
)
_QUALITY = (
    r"(?:(?:much|more|less|very) \w+|better|good|faster|fast|quicker|snappier|cleaner|nicer|simpler"
    r"|easier|safer|robust|scalable|scale|efficient|reliable|maintainable|intuitive|performant"
    r"|secure|great|nice|modern|pretty|beautiful|work|user-friendly|production-ready)"
)
_WISH = re.compile(
    r"^\W*(?:(?:we|i) (?:should|need to|want to|will) |try to |then |also )?"
    r"(?:improve|optimi[sz]e|enhance|polish|moderni[sz]e|streamline|harden|speed (?:\w+ ){0,3}up"
    r"|(?:clean|tidy) (?:\w+ )?up(?: (?:the )?(?:code\w*|things|everything|stuff))?\W*$"
    r"|think about|look into|figure out|sort out|deal with"
    rf"|make (?!sure)(?:\S+ ){{1,6}}{_QUALITY}\W*$|ensure (?:good|better|high) "
    r"|(?:fix|refactor|handle|reduce|simplify|address) (?:(?:the|all|any|some|remaining|other) )*"
    r"(?:things|stuff|everything|it|bugs|issues|problems|edge cases|code(?:base)?|complexity"
    r"|tech\w* debt|performance)\W*(?:$|better|properly))"
    r"|\bsomehow\b",
    re.I,
)
# A figure, a way to do it or a list of parts turns a wish into work.
_MEANS = re.compile(r"\b(?:by \w+ing|with|using|via|so that|to \w+ \w+)\b|\d ?(?:%|ms|s\b)|: \w|\(")
_ALSO = re.compile(
    r"(?:[,;]? and,?|[,;]) (?:also|separately|while (?:we're |we are )?at it),? ", re.I
)
_INSTALL = re.compile(
    r"\b(?:pip install|uv add|poetry add|npm (?:install|i)|(?:yarn|pnpm|bun|cargo|bundle) add"
    r"|go get|dotnet add package)(?: -[\w-]+)* ([\w@][\w@./-]*)"
)
_BESIDE = re.compile(r"\.\./([^./][^/]*)/")
_SETTING = re.compile(r"--[a-z][\w-]+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+")
_DECLARED = re.compile(
    r"^\+?(?:export (?:async )?(?:function|class|const|interface|type)|pub (?:fn|struct|enum)"
    r"|(?:async )?def|class|(?:func|type)(?= [A-Z])) ((?!test|Test)[A-Za-z]\w+)",
    re.M,
)


def is_wish(step: Step) -> bool:
    """It asks for a quality, and says nothing that could be done or checked."""
    is_pinned = _has(step) or step.mechanical or trial_run(step)
    if is_pinned or not _WISH.search(step.title):
        return False
    body = step.text.split("\n")[1:]
    return not _MEANS.search(step.title) and all(map(_WISH.search, filter(None, body)))


def concreteness_of(step: Step) -> tuple[bool, str]:
    """Whether the step is concrete, and why."""
    if trial_run(step):
        return True, "A migration or a deploy"
    if step.mechanical:
        return True, "Only runs, verifies, commits or renames"
    if has := _has(step):
        return True, f"Has {listed(has)}"
    if is_wish(step):
        return False, "A wish, with no path, no named thing and no check"
    return True, "Says what to do, but not where"


def _has(step: Step) -> list[str]:
    files = [file for file in step.files if file.line >= step.line]
    names = len(step.names) or (0 if files else step.text.count("`") // 2)
    return [
        *([counted(len(files), "path")] if files else []),
        *([counted(names, "name")] if names else []),
        *(["a check"] if step.check else []),
        *(["code"] if step.code.strip() else []),
    ]


def grade(context: PlanContext, step: Step, *, stacked: bool) -> Concreteness:
    """`stacked` is whether a step that it depends on has an assumption."""
    if already_there(context, step):
        return "duplicates-existing"
    if step.assumption and stacked:
        return "assumption-stacked"
    if step.size == "L" or len(context.touched(step)) >= _MANY_FILES:
        return "scope-large"
    pinned = step.files and (step.check or step.names or step.code)
    return "specific" if pinned or step.mechanical else "partial"


def already_there(context: PlanContext, step: Step) -> list[str]:
    """The files to create that exist, and that no step removes. A ticked step has made its own."""
    if step.done or context.facts is None or context.plan.is_written:
        return []
    made = (f.path for f in context.files[step.number] if f.is_file and f.use.intent == "creates")
    return [path for path in made if path not in context.removed]


def other_repositories(files: Mapping[int, Sequence[Located]]) -> list[str]:
    """The checkouts beside this one that the plan means to edit."""
    outside = (
        f for places in files.values() for f in places if f.state == "outside" and f.is_touched
    )
    return sorted({found[1] for file in outside if (found := _BESIDE.match(file.path))})


def trial_run(step: Step) -> str | None:
    """For a step that only running will prove, the least that gives evidence."""
    if _MIGRATION.search(step.title):
        return "Run it on a copy of the data first, and compare the counts before and after."
    if _DEPLOY.search(step.title) and not _IS_A_TRIAL.fullmatch(step.title):
        return "Send it to one instance, or to staging, with a way back, and watch that first."
    return None


def jobs_in(context: PlanContext, step: Step) -> list[str]:
    """The parts of a step that could each be done alone. Empty where it is one job."""
    return _tacked_on(step) or _by_area(context, step)


def _tacked_on(step: Step) -> list[str]:
    """The clauses around an "and also", where each has source files of its own."""
    clauses = _ALSO.split(step.title)
    paths = [file.path for file in step.files if is_source(file.path) and not is_test(file.path)]
    named = [{path for path in paths if path in clause} for clause in clauses]
    are_apart = all(named) and sum(map(len, named)) == len(set().union(*named))
    return [quoted(clause) for clause in clauses] if clauses[1:] and are_apart else []


def _by_area(context: PlanContext, step: Step) -> list[str]:
    """A large step's work by area of the code, where it has several of some size."""
    areas: dict[str, list[str]] = {}
    paths = [f.path for f in context.touched(step) if is_source(f.path) and not is_test(f.path)]
    for path in paths:
        areas.setdefault(path.partition("/")[0] if "/" in path else "", []).append(path)
    large = {area: files for area, files in areas.items() if area and len(files) >= _FILES_OF_A_JOB}
    if len(paths) < _MANY_FILES or len(large) < 2:
        return []
    return [f"the {len(files)} files in {codes([area + '/'])}" for area, files in large.items()]


def cost_of(context: PlanContext, step: Step) -> Cost:
    facts = context.facts or Facts()
    new = [
        f.path for f in context.touched(step) if f.use.intent == "creates" and f.state == "absent"
    ]
    # An absent folder that the step does not say it makes may be one of the product's users'.
    new = [path for path in new if not (path.endswith("/") and path in step.paths("changes"))]
    introduced = [line for line in step.text.split("\n") if re.search(r"(?i)\b(?:add|new)\b", line)]
    settings = [name for name in step.names if _SETTING.fullmatch(name)]
    return Cost(
        files=new,
        dependencies=_once(_INSTALL.findall(f"{step.text}\n{step.code}")),
        settings=[
            name
            for name in settings[:20]
            if name not in facts.words and any(name in line for line in introduced)
        ],
        names=[n for n in _once(_DECLARED.findall(step.code)) if n not in facts.definitions],
    )


def _once(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(names))[:20]
