"""Lays jobs out in waves, and sets decisions and bookkeeping beside them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tallymark.reports.reckoning.model.ledger import Cause
from tallymark.reports.reckoning.model.schedule import Aside, Job, Schedule, Tier, TierName, Wave
from tallymark.reports.reckoning.rules.classify.judgement import among
from tallymark.reports.reckoning.rules.hints import Hints
from tallymark.reports.reckoning.rules.subjects import Subjects
from tallymark.reports.reckoning.schedule.dependencies import Dependencies
from tallymark.reports.reckoning.schedule.jobs import awaiting_ties, find_jobs

# Fractions, since 25 * 2.2 is a little over 55 in floating point and would round up to 56.
_BEST_SPEEDUP, _WORST_SPEEDUP = 4, Fraction("2.2")
_LOW_MARGIN = Fraction("1.05")
_HIGH_MARGIN, _CROWDED_HIGH_MARGIN, _CROWD = Fraction("1.8"), Fraction("2.2"), 9


@dataclass(frozen=True)
class Plan:
    schedule: Schedule
    waves: tuple[Wave, ...]
    jobs: tuple[Job, ...]
    asides: tuple[Aside, ...]


def time_wave(jobs: Mapping[str, Tier], slots: int) -> Wave:
    tiers = jobs.values()
    serial = sum(tier.median for tier in tiers)
    slowest = max(tier.low for tier in tiers) * _LOW_MARGIN
    ceiling = Fraction(serial, min(_BEST_SPEEDUP, slots))
    margin = _CROWDED_HIGH_MARGIN if len(tiers) >= _CROWD else _HIGH_MARGIN
    high = max(
        max(tier.high for tier in tiers) * margin,
        serial / _WORST_SPEEDUP,
        Fraction(sum(tier.high for tier in tiers), slots),
    )
    return Wave(
        jobs=tuple(jobs),
        low_minutes=math.ceil(max(slowest, ceiling)),
        high_minutes=math.ceil(high),
        serial_minutes=serial,
        bounded_by="slowest-member" if slowest >= ceiling else "observed-speedup-ceiling",
    )


def plan(
    subjects: Subjects,
    causes: Sequence[Cause],
    hints: Mapping[str, Hints],
    tiers: dict[TierName, Tier],
    slots: int,
) -> Plan:
    jobs = {job.id: job for job in find_jobs(subjects, causes)}
    dependencies = Dependencies(subjects, list(jobs.values()), causes)
    held_up: defaultdict[str, list[str]] = defaultdict(list)
    levels: defaultdict[int, list[Job]] = defaultdict(list)
    for job_id in sorted(jobs):
        job, before = jobs[job_id], dependencies.waits_for(job_id)
        for row_id in before:
            held_up[row_id].append(job_id)
        if after := tuple(sorted(filter(jobs.__contains__, before))):
            job = job.model_copy(update={"after": after})
        levels[dependencies.depth(job_id)].append(job)
    tasks = {task.id for task in subjects.of("task")}
    listed = {job_id: at for at, job_id in enumerate(jobs, 1) if job_id in tasks}
    ordered = [_in_order(levels[depth], hints, causes, listed) for depth in sorted(levels)]
    waves = tuple(time_wave({job.id: tiers[job.tier] for job in wave}, slots) for wave in ordered)
    schedule = Schedule(
        slots=slots,
        tiers=tiers,
        low_minutes=sum(wave.low_minutes for wave in waves),
        high_minutes=sum(wave.high_minutes for wave in waves),
        serial_minutes=sum(wave.serial_minutes for wave in waves),
    )
    asides = _asides(subjects, dependencies.cycles, held_up)
    return Plan(schedule, waves, tuple(job for wave in ordered for job in wave), asides)


def _in_order(
    wave: list[Job], hints: Mapping[str, Hints], causes: Sequence[Cause], listed: Mapping[str, int]
) -> list[Job]:
    """Causes first, then by reach, then open tasks as they are `listed`. A job that is hinted to
    rest on another here comes after."""
    here = {row for job in wave for row in (job.id, *job.rows)}
    rank = {cause.id: at for at, cause in enumerate(causes) if cause.id in here}

    def place(job: Job) -> tuple[int, int, bool, int]:
        follows = any(edge.to in here for edge in hints.get(job.id, Hints()).edges)
        return rank.get(job.id, len(causes)), listed.get(job.id, 0), follows, -len(job.rows)

    return sorted(wave, key=place)


def _asides(
    subjects: Subjects, cycles: list[list[str]], held_up: Mapping[str, list[str]]
) -> tuple[Aside, ...]:
    asides = [
        Aside(
            id=f"CYCLE-{members[0]}",
            kind="cycle",
            members=tuple(members),
            holds_up=tuple(sorted({job for row in members for job in held_up.get(row, ())})),
        )
        for members in cycles
    ]
    untied: defaultdict[str, list[str]] = defaultdict(list)
    for subject in awaiting_ties(subjects):
        untied[subject.spec].append(subject.id)
    asides += [
        Aside(
            id=f"UNTIED-{spec}",
            kind="untied",
            members=tuple(members),
            holds_up=tuple(sorted({job for row in members for job in held_up.get(row, ())})),
        )
        for spec, members in sorted(untied.items())
    ]
    others = subjects.of("brief", "requirement", "task", "defect", "surface")
    for kind in ("undecided", "unjoined", "unnamed", "retirable"):
        rows = sorted(subject.id for subject in among(others, kind))
        asides += [Aside(id=row, kind=kind, holds_up=tuple(held_up.get(row, ()))) for row in rows]
    return tuple(asides)
