import pytest

from support.ledgers import case, reckoned

pytestmark = pytest.mark.covers("REQ-045")


def causes(*reasons):
    return reckoned(*(case(f"test_{n}", "blocked", text) for n, text in enumerate(reasons))).causes


@pytest.mark.parametrize(
    "reasons",
    [
        ("needs PostgreSQL", "Skipped: requires a PostgreSQL database", "postgresql not running"),
        ("could not import 'numpy': No module named 'numpy'", "numpy not installed"),
        ("could not import 'lxml.etree': No module named 'lxml'", "requires lxml"),
        ("no hook forces a full disk", "no hook to force a full disk"),
        ("timed out after 30 s at /tmp/a/b.py:12", "timed out after 31 s at /tmp/c.py:9"),
        ("no socket at '/tmp/x1/db'", "no socket at '/tmp/x2/db'"),
        ("Windows only", "only runs on Windows"),
        ("", "skipped", "a_test.go:12:"),
    ],
)
def test_wordings_of_one_cause_meet(reasons):
    assert len(causes(*reasons)) == 1


@pytest.mark.parametrize(
    "reasons",
    [
        ("needs PostgreSQL", "needs Redis"),
        ("needs a local redis server", "needs a local mysql server"),
        ("cannot reach the PostgreSQL test server", "cannot reach the test server of Redis today"),
        ("fixture 'db' is broken again", "fixture 'cache' is broken"),
        ("could not import 'numpy'", "could not import 'scipy'"),
        ("Cannot find module '@shop/cart' here", "Cannot find module '@shop/tax' here"),
        ("needs /dev/kvm", "needs /dev/fuse"),
        ("broken, see ENG-1", "broken, see ENG-2"),
        ("only on Windows", "not on Windows"),
        ("Windows only", "not supported on Windows"),
        ("requires Python 3.12", "requires Docker"),
        ("требуется база данных", "нет сети"),
    ],
)
def test_different_causes_stay_apart(reasons):
    assert len(causes(*reasons)) == 2


def test_a_chain_of_likenesses_does_not_join_its_ends():
    found = causes("alpha beta", "alpha beta gamma delta", "gamma delta")
    assert len(found) == 2


def test_causes_come_largest_first_with_their_points_and_commonest_wording():
    tests = [case(f"test_{n}", "blocked", "needs Redis") for n in range(2)]
    record = reckoned(
        *tests, case("a", "blocked", "Redis"), case("b", "open"), case("c"), case("d")
    )
    assert [(c.reason, len(c.cases), c.points) for c in record.causes] == [
        ("needs Redis", 3, 50.0),
        ("Never run", 1, 16.7),
    ]


def test_a_cause_keeps_its_id_as_its_cases_come_and_go():
    assert causes("needs Redis")[0].id == causes("Redis is not running", "requires redis")[0].id


def test_flaky_cases_are_one_cause_whatever_they_failed_on():
    record = reckoned(case("a", "flaky", "assert 1 == 2"), case("b", "flaky", "KeyError"))
    assert [len(cause.cases) for cause in record.causes] == [2]
