import pytest

from support.ledgers import brief, case, entry, issue, reckoned, requirement
from tallymark.reports.reckoning.model.schedule import Tier
from tallymark.reports.reckoning.schedule.tiers import DEFAULT_TIERS, choose_tiers, declared_tier
from tallymark.reports.reckoning.schedule.waves import time_wave

pytestmark = pytest.mark.covers("REQ-046")

READ = requirement("REQ-1"), case("test_read", cites=["REQ-1"])


def unbuilt(name, *depends_on, **rest):
    return brief(name, cites=("REQ-9",), depends_on=tuple(f"BRIEF-{d}" for d in depends_on), **rest)


def timed(sizes, slots=8):
    wave = time_wave({str(n): DEFAULT_TIERS[size] for n, size in enumerate(sizes)}, slots)
    return wave.low_minutes, wave.high_minutes, wave.serial_minutes, wave.bounded_by


def waves(*things):
    return [list(wave.jobs) for wave in reckoned(*READ, *things).waves]


def test_the_two_worked_waves():
    assert timed("M" * 19 + "L") == (78, 150, 310, "observed-speedup-ceiling")
    assert timed("MML") == (15, 123, 55, "slowest-member")


def test_rounding_never_takes_a_low_under_the_ceiling():
    assert timed("MMM")[0] == 12  # 11.25
    assert all(timed("M" * jobs)[0] * 4 >= 15 * jobs for jobs in range(1, 60))


def test_a_whole_number_is_not_rounded_up_by_floating_point():
    assert timed("S" * 9)[1] == 55


def test_one_slot_makes_a_wave_serial():
    assert timed("MMM", slots=1)[:2] == (45, 168)


def test_ten_failing_cases_under_one_requirement_are_eleven_rows_and_one_job():
    failing = [case(f"test_{n}", "fail", cites=["REQ-1"]) for n in range(10)]
    record = reckoned(requirement("REQ-1"), *failing)
    assert (record.counts["rows"], record.counts["jobs"]) == (11, 1)
    (job,) = record.jobs
    assert (job.id, job.tier, len(job.rows)) == ("REQ-1", "L", 10)
    assert "reaches 10 rows" in job.why


def test_a_failing_case_under_nothing_or_under_a_dispute_is_a_job():
    disputed = requirement("REQ-2", status="done"), case("test_b", "fail", cites=["REQ-2"])
    assert waves(case("test_a", "fail"), *disputed) == [["t.py::test_a", "t.py::test_b"]]


def test_a_cause_is_the_job_for_its_cases_and_for_what_waits_on_them():
    record = reckoned(
        brief("a", cites=("REQ-1",)),
        requirement("REQ-1"),
        requirement("REQ-2"),
        case("test_a", "blocked", "needs Redis", ["REQ-1"]),
    )
    assert [(job.title, job.tier, job.rows) for job in record.jobs] == [
        ("needs Redis", "S", ("BRIEF-a", "REQ-1")),
    ]
    assert [(aside.kind, aside.members) for aside in record.asides] == [("untied", ("REQ-2",))]


def test_a_job_waits_for_all_that_it_depends_on():
    things = unbuilt("a"), unbuilt("b", "a"), unbuilt("c", "a", "b"), unbuilt("d")
    assert waves(*things) == [["BRIEF-a", "BRIEF-d"], ["BRIEF-b"], ["BRIEF-c"]]


def test_a_dependency_on_a_sub_task_waits_for_its_job():
    later = brief("b", cites=("REQ-9",), depends_on=("REQ-2",))
    earlier = brief("a", cites=("REQ-2",)), requirement("REQ-2")
    assert waves(later, *earlier) == [["BRIEF-a"], ["BRIEF-b"]]


def test_what_is_done_delays_nothing():
    assert waves(brief("a", cites=("REQ-1",)), unbuilt("b", "a"), unbuilt("c")) == [
        ["BRIEF-b", "BRIEF-c"]
    ]


def test_a_decision_has_no_wave_and_says_what_it_holds_up():
    decision = brief("b", depends_on=("BRIEF-a",))
    record = reckoned(*READ, unbuilt("a"), decision, unbuilt("c", "b"))
    assert [wave.jobs for wave in record.waves] == [("BRIEF-a",), ("BRIEF-c",)]
    assert [(aside.id, aside.holds_up) for aside in record.asides] == [("BRIEF-b", ("BRIEF-c",))]


def test_a_cycle_is_a_decision_and_its_jobs_are_still_scheduled_once():
    record = reckoned(*READ, unbuilt("a", "b"), unbuilt("b", "a"), unbuilt("c", "a"))
    assert [wave.jobs for wave in record.waves] == [("BRIEF-a", "BRIEF-b"), ("BRIEF-c",)]
    assert [(aside.kind, aside.members) for aside in record.asides] == [
        ("cycle", ("BRIEF-a", "BRIEF-b"))
    ]


def test_a_chain_longer_than_the_stack_is_scheduled():
    assert len(waves(*(unbuilt(n, n - 1) for n in range(1200)))) == 1200


def test_an_inferred_edge_orders_a_wave_and_delays_nothing():
    hinted = unbuilt("a", title="Export invoices")
    assert waves(hinted, unbuilt("b"), case("test_export_invoices", "fail")) == [
        ["BRIEF-b", "t.py::test_export_invoices", "BRIEF-a"]
    ]


def test_a_declared_size_wins():
    failing = [case(f"test_{n}", "fail", cites=["BRIEF-a"]) for n in range(30)]
    record = reckoned(brief("a", size="small"), issue("ENG-1", bug=True, estimate=8), *failing)
    assert [job.tier for job in record.jobs] == ["S", "XL"]
    sizes = ["xl", "X-Large", "3 points", "3 weeks", "²", ""]
    assert list(map(declared_tier, sizes)) == ["XL", "XL", "M", None, None, None]


def test_twenty_finished_cards_replace_the_defaults_where_they_have_that_size():
    cards = [(3, 100.0 + 10 * n) for n in range(19)]
    assert choose_tiers({}, cards) == DEFAULT_TIERS
    tiers = choose_tiers({}, [*cards, (8, 5.0)])
    assert tiers["M"] == Tier(low=118, median=190, high=262, source="boards", cards=19)
    assert tiers["XL"] == DEFAULT_TIERS["XL"]
    own = Tier(low=1, median=2, high=3, source="settings")
    assert choose_tiers({"M": own}, cards * 2)["M"] == own


def test_a_campaign_requirement_is_one_job_with_its_failing_cases():
    cases = [entry("case", f"CASE-{n}", "fail", cites=("REQ-2",)) for n in range(3)]
    assert waves(entry("requirement", "REQ-2", "reported"), *cases) == [["REQ-2"]]
