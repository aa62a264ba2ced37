"""`dependency`: a package that is said to be there, or is used, is in a manifest."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.knowledge import Dependency
from tallymark.evidence.planning.repository import Place
from tallymark.evidence.planning.statements import PackageUse
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.model.claims import Claim, ClaimResult
from tallymark.reports.prospect.phrases import code

# Python's packages whose names do not hold the name that they are imported by.
_DISTRIBUTIONS = {
    "attr": "attrs",
    "bs4": "beautifulsoup4",
    "cv2": "opencv",
    "fitz": "pymupdf",
    "git": "gitpython",
    "googleapiclient": "google-api-python-client",
    "jwt": "pyjwt",
    "pil": "pillow",
    "serial": "pyserial",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}
_LOCK_FILE = re.compile(r"[.-]lock(?:\.json|\.yaml)?$")
_SCAFFOLDS = re.compile(r"\b(?:npm|pnpm|yarn|bun) create |\b(?:npx|bunx) create-|\bgo mod tidy\b")
_MANIFEST_WORDS = re.compile(
    r"pyproject|requirements[\w-]*\.txt|package\.json|go\.mod|cargo\.toml|gemfile|dependenc|install",
    re.I,
)


def check_dependencies(scope: StepScope) -> Iterator[Claim]:
    for use in scope.step.statements.packages:
        if use.role != "adds" and not _is_own(scope, use) and (claim := _check(scope, use)):
            yield claim


def _check(scope: StepScope, use: PackageUse) -> Claim | None:
    def claim(result: ClaimResult, rest: str, near: Dependency | None = None) -> Claim:
        at = Place(near.manifest, near.line) if near else None
        text, nearest = (
            f"{code(use.name)} {rest}",
            near.name if near and result == "fails" else None,
        )
        return scope.claim(
            "dependency", use.name, result, text, line=use.line, at=at, nearest=nearest
        )

    declared = scope.facts.dependencies
    if found := next((d for d in declared if _provides(d.name, use.name)), None):
        return claim("holds", "is a dependency.", found)
    if _is_added(scope, use) or (use.role == "implies" and use.name in scope.facts.words):
        return None
    # What the code imports already is there somehow, as another package's dependency or an alias.
    if use.name in scope.facts.imported:
        return (
            None
            if use.role != "present"
            else claim("unchecked", "is imported, but in no manifest.")
        )
    places = scope.facts.words.get(use.name.lstrip("@"), ())
    if use.role != "present" and any(_LOCK_FILE.search(place.path) for place in places):
        return claim("unchecked", "is in no manifest, but comes with another package.")
    if use.role != "present" and not declared:
        return claim("unchecked", "is used, and no manifest was found to look in.")
    by_name = {dependency.name: dependency for dependency in declared}
    rest = "is in no manifest, and no step adds it."
    for name in get_close_matches(use.name, by_name, 1, 0.8):
        return claim("fails", f"{rest} The nearest is {code(name)}.", by_name[name])
    return claim("fails", rest)


def _provides(package: str, used: str) -> bool:
    package, used = _plain(package), _plain(used)
    if used == package or used.startswith(f"{package}/") or package.endswith(f"/{used}"):
        return True
    names = {used, _DISTRIBUTIONS.get(used, used)}
    return any(re.search(rf"(?:^|[-/]|^py){re.escape(n)}(?:$|[-/\d])", package) for n in names)


def _is_added(scope: StepScope, use: PackageUse) -> bool:
    """By any step, or by the plan's own list of what it needs."""
    plan = scope.context.plan
    added = (p for step in plan.steps for p in step.statements.packages if p.role == "adds")
    if any(_provides(package.name, use.name) for package in added):
        return True
    if use.role == "present":
        return False
    if _SCAFFOLDS.search(plan.text):
        return True
    name = _plain(use.name)
    prose = [step.text for step in plan.steps if step is not scope.step]
    listed = [s.code for s in plan.steps if _MANIFEST_WORDS.search(s.text) and s is not scope.step]
    lines = (line for text in (*prose, plan.text) for line in text.split("\n"))
    lines = (line for line in lines if re.search(r"(?i)\b(?:add|install|(?<!no )new)\b", line))
    said = [*(line for line in lines if _MANIFEST_WORDS.search(line)), *listed]
    if _MANIFEST_WORDS.search(" ".join(file.path for file in scope.step.files)):
        said.append(scope.step.code)
    return any(name in _plain(text) for text in said)


def _is_own(scope: StepScope, use: PackageUse) -> bool:
    """A module or a folder of the repository, or one that the plan creates."""
    if use.role == "present" or ("/" in use.name and use.role == "uses"):
        return False
    name = base_name(use.name)
    return name in scope.context.modules or f"{name}.py" in scope.context.plan.text


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
