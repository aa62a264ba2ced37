"""Unmerged branches: how old each is, and how far from the default branch."""

import re
from collections.abc import Iterator

from tallymark.core.escaping import shell
from tallymark.core.wording import counted, listed
from tallymark.reports.reflection.model.record import Branch, Branches
from tallymark.reports.reflection.sections.commands import GIT, LOG, lines_of
from tallymark.reports.reflection.sections.evidence import (
    IDLE_DAYS,
    NEAR_COMMITS,
    BranchSurvey,
    Evidence,
)
from tallymark.reports.reflection.sections.section import (
    SHALLOW,
    Category,
    Fact,
    Section,
    days_between,
    readable,
    share,
    some,
)

_COUNTS = ("branches_unmerged", "branches_squashed")
# A release's branch is never meant to be merged, and a bot's bump is nobody's work.
_NO_WORK = re.compile(
    r"(v?\d+(\.[\dx]+)+|v\d+)(-\w+)?"
    r"|(releases?|stable|maint|maintenance|support|dependabot|renovate)([/_-].*)?"
)


def _count(found: Evidence) -> Section:
    if found.is_past:
        return Section(refusal="git keeps no record of the branches of a past day")
    if found.shallow:
        return Section(refusal=SHALLOW)
    survey = found.branches()
    if survey is None:
        return Section(refusal="there is no default branch; the setting default_branch names one")
    if not survey.fetches_all:
        return Section(refusal="this clone fetches only some of the remote's branches")
    newest = [
        Branch(
            name=readable(branch.name),
            commit=branch.commit,
            last_commit=branch.committed,
            days_ago=days_between(branch.committed, found.date),
            ahead=branch.ahead,
            behind=branch.behind,
            squashed=branch.squashed,
        )
        for branch in survey.newest
    ]
    measured = [branch.commit for branch in newest if branch.behind is not None]
    each = f"for tip in {' '.join(measured)}; do"
    bases = " ".join(dict.fromkeys(survey.bases.values()))
    count = f"{GIT} rev-list --count"
    ahead, behind = f"{count} $tip --not {bases} --", f"{count} {bases} --not $tip --"
    commands = {"branches_unmerged": _unmerged(survey)}
    if measured:
        commands["branches_squashed"] = lines_of(f"{each} {_squashed(bases)}; done")
    part = Branches(
        default_branch=readable(survey.default),
        near_commits=NEAR_COMMITS,
        unrelated=list(map(readable, survey.unrelated)),
        newest=newest,
        reproduce={"distances": f"{each} echo $({ahead}) $({behind}); done"} if measured else {},
    )
    counts = dict(zip(_COUNTS, (survey.unmerged, sum(b.squashed for b in newest)), strict=True))
    findings = list(_findings(part, survey.unmerged))
    return Section(counts, commands, findings, parts={"branches": part})


def _findings(part: Branches, unmerged: int) -> Iterator[Fact]:
    newest = [each for each in part.newest if each.behind is not None]
    least = "at least " if unmerged > len(newest) else ""
    opening = f"Of {counted(unmerged, 'unmerged branch', 'unmerged branches')}, {least}"
    work = [each for each in newest if not each.squashed and not _NO_WORK.fullmatch(each.name)]
    if idle := [each for each in work if (each.days_ago or 0) >= IDLE_DAYS]:
        names = [f"{each.name} ({each.ahead:,} ahead)" for each in idle]
        text = f"{opening}{some(len(idle), 'holds', 'hold')} work that has been idle"
        text += f" for {IDLE_DAYS} days or more: {listed(names, 2)}."
        yield Fact("Idle branches", text, share(len(idle), len(part.newest)), idle[0].last_commit)
    if squashed := [each for each in newest if each.squashed]:
        text = f"{opening}{some(len(squashed), 'looks', 'look')} squash-merged and not deleted."
        # Their work is in, so they matter far less than their number.
        size = share(len(squashed), len(newest)) / 4
        yield Fact("Squashed branches", text, size, squashed[0].last_commit)


def _unmerged(survey: BranchSurvey) -> str:
    bases = " ".join(shell(f"--no-merged={ref}") for ref in survey.bases)
    names = "; ".join(
        f"{GIT} for-each-ref {bases} --format='%(refname:lstrip={place.count('/')})' {shell(place)}"
        for place in survey.places
    )
    left_out = "".join(f" -e {shell(name)}" for name in ["HEAD", *survey.unrelated])
    return lines_of(f"{{ {names}; }} | LC_ALL=C grep -avxF{left_out} | LC_ALL=C sort -u")


def _squashed(bases: str) -> str:
    """Prints a line if the subject of the branch's last commit is in a later message of theirs."""
    plain = r"LC_ALL=C sed 's/^\* //; s/ (#[0-9][0-9]*)$//'"
    subject = f"{LOG} -1 --first-parent --no-merges --format=%s $tip --not {bases} -- | {plain}"
    messages = f"{LOG} --format=%B {bases} --not $tip -- | {plain}"
    return f'{messages} | LC_ALL=C grep -axF -e "$({subject})" | LC_ALL=C grep -a . | sort -u'


CATEGORY = Category("branches", "Unmerged branches", _COUNTS, _count)
