"""Topology: the checkouts, and what each holds that the default branch does not."""

import datetime as dt

from tallymark.core.escaping import shell
from tallymark.core.wording import counted
from tallymark.evidence.history import Worktree, Worktrees
from tallymark.reports.reflection.model.record import Checkout, Topology
from tallymark.reports.reflection.sections.commands import GIT, folder, lines_of
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.section import (
    Category,
    Fact,
    Section,
    days_between,
    share,
    some,
)

FEWEST_CHECKOUTS = 3

_COUNTS = ("checkouts", "checkouts_prunable", "checkouts_merged", "uncommitted_files")


def _count(evidence: Evidence) -> Section:
    if evidence.is_past:
        return Section(refusal="git keeps no record of the checkouts of a past day")
    found, date = evidence.worktrees(), evidence.date
    checkouts = found.checkouts
    prunable = sum(checkout.prunable for checkout in checkouts)
    merged = sum(checkout.ahead == 0 for checkout in checkouts) if found.default_ref else None
    files = [checkout.uncommitted for checkout in checkouts if not checkout.missing]
    uncommitted = None if None in files else sum(filter(None, files))
    counts = dict(zip(_COUNTS, (len(checkouts), prunable, merged, uncommitted), strict=True))
    part = Topology(
        default_branch=found.default_branch,
        found_by=found.found_by,
        checkouts=[_checkout(checkout, found, date) for checkout in checkouts],
    )
    commands = {name: line for name, line in _commands(found).items() if counts[name] is not None}
    refusal = _too_few(len(checkouts))
    findings = [] if refusal else [_finding(found, merged, prunable, date)]
    return Section(counts, commands, findings, refusal, {"topology": part})


def _too_few(checkouts: int) -> str | None:
    if checkouts >= FEWEST_CHECKOUTS:
        return None
    have = f"only {counted(checkouts, 'checkout')}" if checkouts else "there is no checkout"
    return f"{have}; a finding needs {FEWEST_CHECKOUTS}"


def _finding(found: Worktrees, merged: int | None, prunable: int, date: dt.date) -> Fact:
    text = f"Of {len(found.checkouts):,} checkouts, "
    if merged is not None:
        text += f"{some(merged, 'has', 'have')} nothing unmerged and "
    size = share(max(merged or 0, prunable), len(found.checkouts))
    return Fact("Checkouts", f"{text}{some(prunable, 'is', 'are')} prunable.", size, date)


def _checkout(checkout: Worktree, found: Worktrees, date: dt.date) -> Checkout:
    commands = {}
    if checkout.is_named and checkout.ahead is not None:
        commands["ahead"] = _ahead(found, str(checkout.commit))
    if checkout.is_named and checkout.uncommitted is not None:
        commands["uncommitted"] = lines_of(_status(found, folder(checkout.path)))
    return Checkout(
        path=checkout.name,
        branch=checkout.branch,
        commit=checkout.commit,
        last_commit=checkout.committed,
        days_ago=days_between(checkout.committed, date),
        ahead=checkout.ahead,
        uncommitted=checkout.uncommitted,
        prunable=checkout.prunable,
        locked=checkout.locked,
        missing=checkout.missing,
        named=checkout.is_named,
        reproduce=commands,
    )


def _ahead(found: Worktrees, commit: str) -> str:
    return f"{GIT} rev-list --count {commit} --not {shell(found.default_ref or '')} --"


def _status(found: Worktrees, place: str) -> str:
    left_out = "".join(f" {shell(f':(exclude,literal){path}')}" for path in found.own_output)
    options = "--porcelain -uall --renames --ignore-submodules=none"
    return f"{GIT} -C {place} --no-optional-locks status {options} --{left_out}"


def _commands(found: Worktrees) -> dict[str, str]:
    listing = "git worktree list --porcelain"
    if any("\n" in checkout.path for checkout in found.checkouts):
        listing += r" -z | tr '\n\0' ' \n'"
    heads = f"{listing} | sed -n '/^HEAD 0*$/d; s/^HEAD //p'"
    ahead, status = _ahead(found, '"$head"'), _status(found, '"$folder"')
    folders = "".join(f" {folder(c.path)}" for c in found.checkouts if not c.missing)
    each_folder = f"for folder in{folders}"
    if not all(checkout.is_named for checkout in found.checkouts):
        each_folder = f"{listing} | sed -n 's/^worktree //p' | while read -r folder"
    return {
        "checkouts": lines_of(f"{listing} | grep -a '^HEAD '"),
        "checkouts_prunable": lines_of(f"{listing} | grep -a '^prunable'"),
        "checkouts_merged": lines_of(f"{heads} | while read -r head; do {ahead}; done | grep -x 0"),
        "uncommitted_files": lines_of(f"{each_folder}; do {status}; done"),
    }


CATEGORY = Category("topology", "Topology", _COUNTS, _count)
