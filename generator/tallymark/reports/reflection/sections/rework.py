"""Rework: what the subjects of commits say about work done twice."""

from collections.abc import Iterator, Mapping

from tallymark.core.wording import counted, listed
from tallymark.reports.reflection.sections.commands import LOG, matching
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.section import (
    SHALLOW,
    Category,
    Fact,
    Section,
    share,
    some,
    too_few_commits,
)
from tallymark.reports.reflection.sections.tally import FIX_WORDS, OPENINGS

_COUNTS = (*OPENINGS, "fix_subjects", "fix_words")
_NOUNS = {"reverts": "revert", "fixups": "fixup! commit", "squashes": "squash! commit"}


def _count(found: Evidence) -> Section:
    tally = found.tally()
    counts, commits = {name: tally.counts[name] for name in _COUNTS}, tally.counts["commits"]
    refusal = SHALLOW if found.shallow else too_few_commits(commits)
    findings = [] if refusal else list(_findings(counts, commits))
    return Section(counts, _commands(found.head) if found.head else {}, findings, refusal)


def _findings(counts: Mapping[str, int], commits: int) -> Iterator[Fact]:
    fixes, words = counts["fix_subjects"], counts["fix_words"]
    text = f"None of the {commits:,} commit subjects contains “fix”."
    if fixes:
        text = (
            f"{fixes:,} of {commits:,} commit subjects ({fixes / commits:.1%}) "
            f"{'contain' if fixes > 1 else 'contains'} “fix”; "
            f"{some(words, 'has', 'have')} it as a whole word."
        )
    yield Fact("Fixes", text, share(words, commits))
    if kinds := [counted(counts[name], noun) for name, noun in _NOUNS.items() if counts[name]]:
        size = share(sum(counts[name] for name in _NOUNS), commits)
        yield Fact("Reverts", f"By their subjects, history holds {listed(kinds)}.", size)


def _commands(head: str) -> dict[str, str]:
    subjects = f"{LOG} --format=%s {head} --"
    return {
        **{name: matching(subjects, "", f"^{opening}") for name, opening in OPENINGS.items()},
        "fix_subjects": matching(subjects, "", "fix"),
        "fix_words": matching(subjects, "wE", FIX_WORDS),
    }


CATEGORY = Category("rework", "Rework", _COUNTS, _count)
