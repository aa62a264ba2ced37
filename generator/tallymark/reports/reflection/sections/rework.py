"""Rework: what the subjects of commits say about work done twice."""

from collections.abc import Iterator, Mapping

from tallymark.core.wording import counted, listed
from tallymark.reports.reflection.model.record import Finding
from tallymark.reports.reflection.sections.commands import LOG, matching
from tallymark.reports.reflection.sections.section import SHALLOW, Section, finding, some
from tallymark.reports.reflection.sections.tally import FIX_WORDS, OPENINGS, Tally

FEWEST_COMMITS = 20

_NOUNS = {"reverts": "revert", "fixups": "fixup! commit", "squashes": "squash! commit"}


def rework(tally: Tally, head: str | None, *, shallow: bool) -> Section[None]:
    counts = {name: tally.counts[name] for name in (*OPENINGS, "fix_subjects", "fix_words")}
    commits = tally.counts["commits"]
    refusal = SHALLOW if shallow else _too_few(commits)
    findings = [] if refusal else list(_findings(counts, commits))
    return Section("rework", None, counts, _commands(head) if head else {}, findings, refusal)


def _too_few(commits: int) -> str | None:
    if commits >= FEWEST_COMMITS:
        return None
    have = f"only {counted(commits, 'commit')}" if commits else "there is no commit"
    return f"{have}; a finding needs {FEWEST_COMMITS}"


def _findings(counts: Mapping[str, int], commits: int) -> Iterator[Finding]:
    fixes, words = counts["fix_subjects"], counts["fix_words"]
    text = f"None of the {commits:,} commit subjects contains “fix”."
    if fixes:
        text = (
            f"{fixes:,} of {commits:,} commit subjects ({fixes / commits:.1%}) "
            f"{'contain' if fixes > 1 else 'contains'} “fix”; "
            f"{some(words, 'has', 'have')} it as a whole word."
        )
    yield finding("rework", "Fixes", text)
    if kinds := [counted(counts[name], noun) for name, noun in _NOUNS.items() if counts[name]]:
        yield finding("rework", "Reverts", f"By their subjects, history holds {listed(kinds)}.")


def _commands(head: str) -> dict[str, str]:
    subjects = f"{LOG} --format=%s {head} --"
    return {
        **{name: matching(subjects, "", f"^{opening}") for name, opening in OPENINGS.items()},
        "fix_subjects": matching(subjects, "", "fix"),
        "fix_words": matching(subjects, "wE", FIX_WORDS),
    }
