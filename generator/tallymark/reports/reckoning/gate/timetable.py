"""Exit 1: a job not scheduled exactly once, a timed decision, or minutes that do not recompute."""

from collections import Counter
from collections.abc import Iterator

from tallymark.reports.reckoning.gate.ledger import (
    Fault,
    Fields,
    Ledger,
    Line,
    mapping,
    names,
    number,
)

_WORK = ("broken", "unbuilt", "unmeasured")
_UNTIMED = ("undecided", "unjoined", "unnamed", "retirable")
_MINUTES = ("low_minutes", "high_minutes", "serial_minutes")


def check_timetable(ledger: Ledger) -> Iterator[Fault]:
    jobs = {str(job.get("id")): job for job in ledger.each("jobs")}
    yield from _check_each_once(ledger, jobs)
    yield from _check_all_work_has_a_job(ledger, jobs)
    yield from _check_decisions(ledger)
    yield from _check_order(ledger, jobs)
    yield from _check_minutes(ledger, jobs)


def _check_each_once(ledger: Ledger, jobs: dict[str, Fields]) -> Iterator[Fault]:
    scheduled = Counter(job for wave in ledger.each("waves") for job in names(wave.get("jobs")))
    causes = [str(cause.get("id")) for cause in ledger.each("causes")]
    for job in dict.fromkeys([*jobs, *causes]):
        if scheduled[job] != 1:
            yield Fault(1, job, f"is a job, and is scheduled {scheduled[job]} times")
    known_causes = set(causes)
    for job in scheduled:
        line = ledger.by_id.get(job)
        if line and line.class_ in _UNTIMED:
            yield Fault(1, job, f"is {line.class_}, which has no duration, and is in a wave")
        elif job not in jobs or not (job in known_causes or (line and line.class_ in _WORK)):
            yield Fault(1, job, "is in a wave, and is no job")


def _check_all_work_has_a_job(ledger: Ledger, jobs: dict[str, Fields]) -> Iterator[Fault]:
    caused = Counter(case for cause in ledger.each("causes") for case in names(cause.get("cases")))
    carried = {*jobs, *(row for job in jobs.values() for row in names(job.get("rows")))}
    carried.update(_untied(ledger))
    for line in ledger.lines:
        if line.entity == "case" and line.class_ == "unmeasured":
            if (times := caused.pop(line.id, 0)) != 1:
                yield Fault(1, line.id, f"is unmeasured, and is listed under {times} causes")
        elif line.id not in carried and _is_work(line):
            yield Fault(1, line.id, f"is {line.class_}, and is in no job")
    for case in caused:
        yield Fault(1, case, "is listed under a cause, and is no unmeasured case")


def _untied(ledger: Ledger) -> Iterator[str]:
    """Only an unmeasured requirement can be left to bookkeeping."""
    asides = (aside for aside in ledger.each("asides") if aside.get("kind") == "untied")
    for line in (ledger.by_id.get(row) for aside in asides for row in names(aside.get("members"))):
        if line and (line.entity, line.class_) == ("requirement", "unmeasured"):
            yield line.id


def _is_work(line: Line) -> bool:
    if line.entity == "task":
        return line.class_ == "unbuilt"
    return line.class_ in _WORK and line.entity != "surface" and not line.fields.get("never_proved")


def _check_decisions(ledger: Ledger) -> Iterator[Fault]:
    asides = ledger.each("asides")
    for aside in asides:
        if any(key in aside for key in (*_MINUTES, "tier")):
            yield Fault(1, str(aside.get("id")), "is a decision, and has a duration")
    listed = Counter(str(aside.get("id")) for aside in asides)
    for line in ledger.lines:
        if line.class_ in _UNTIMED and listed[line.id] != 1:
            times = listed[line.id]
            yield Fault(1, line.id, f"is {line.class_}, and stands beside the waves {times} times")


def _check_order(ledger: Ledger, jobs: dict[str, Fields]) -> Iterator[Fault]:
    waves = enumerate(ledger.each("waves"))
    place = {job: at for at, wave in waves for job in names(wave.get("jobs"))}
    cycles = (aside for aside in ledger.each("asides") if aside.get("kind") == "cycle")
    in_cycles = {row for aside in cycles for row in names(aside.get("members"))}
    for job, fields in jobs.items():
        for before in names(fields.get("after")):
            gap = place.get(job, 0) - place.get(before, -1)
            if gap < 0 or (gap == 0 and not {job, before} <= in_cycles):
                yield Fault(1, job, f"waits for {before}, which is in no earlier wave")


def _check_minutes(ledger: Ledger, jobs: dict[str, Fields]) -> Iterator[Fault]:
    schedule, waves = mapping(ledger.fields.get("schedule")), ledger.each("waves")
    tiers = mapping(schedule.get("tiers"))
    for at, wave in enumerate(waves, 1):
        sizes = (str(jobs.get(job, {}).get("tier")) for job in names(wave.get("jobs")))
        members = [mapping(tiers.get(size)) for size in sizes]
        for problem in _wrong_minutes(wave, members, number(schedule.get("slots")) or 1):
            yield Fault(1, f"wave {at}", problem)
    for key in _MINUTES:
        total = sum(number(wave.get(key)) or 0 for wave in waves)
        if schedule.get(key) != total:
            yield Fault(1, f"schedule.{key}", f"is {schedule.get(key)}; the waves give {total}")


def _wrong_minutes(wave: Fields, members: list[Fields], slots: float) -> Iterator[str]:
    lows, medians, highs = (
        [number(tier.get(key)) or 0 for tier in members] or [0] for key in ("low", "median", "high")
    )
    serial = sum(medians)
    if (number(wave.get("low_minutes")) or 0) * 4 < serial:
        yield f"has a low of {wave.get('low_minutes')}, under its serial of {serial} ÷ 4"
    # Whole numbers throughout, and -(-a // b) rounds up.
    slowest, ceiling = (max(lows) * 21, 20), (serial, min(4, slots))
    margin = 22 if len(members) >= 9 else 18
    bounds: dict[str, list[tuple[float, float]]] = {
        "serial_minutes": [(serial, 1)],
        "low_minutes": [slowest, ceiling],
        "high_minutes": [(max(highs) * margin, 10), (serial * 10, 22), (sum(highs), slots)],
    }
    for key, quotients in bounds.items():
        wanted = max(-(-above // below) for above, below in quotients)
        if wave.get(key) != wanted:
            yield f"has {key} of {wave.get(key)}; its jobs give {wanted}"
    by_slowest = slowest[0] * ceiling[1] >= ceiling[0] * slowest[1]
    if wave.get("bounded_by") != ("slowest-member" if by_slowest else "observed-speedup-ceiling"):
        yield "names the wrong bound for its low"
