import pytest

from support.specs import (
    CART,
    KIRO,
    LOCKS,
    LOGIN,
    OPENSPEC,
    SPEC_KIT,
    TASKS,
    UNLOCKS,
    python_tests,
    reckon,
    rows_of,
    tied,
)

pytestmark = pytest.mark.covers("REQ-051")

FILE = "tests/test_cart.py"
ROUTER = "specs/085-router/spec.md"


def loose(ledger):
    return [(c["fault"], c["name"], c.get("candidates")) for c in ledger["loose_citations"]]


def test_a_docstring_ties_a_criterion_and_the_result_decides(repo):
    source = python_tests(
        "test_csv: Validates: Requirements 1.1",
        "test_commas: Validates: Requirements 1.2",
        header="Feature: cart-export",
    )
    rows = rows_of(reckon(repo, KIRO | {FILE: source}, {"test_csv": "pass", "test_commas": "fail"}))
    classes = [rows[f"{CART}#1.{n}"]["class"] for n in (1, 2, 3)]
    assert classes == ["verified-done", "broken", "unmeasured"]
    assert rows[f"{CART}#1.1"]["edges"][0]["basis"] == f"{FILE}:5"
    assert rows[f"{CART}#1.3"]["why"] == "No tie to a test was found."
    assert rows[f"{LOGIN}#1.1"]["untied"]


def test_a_tie_with_no_result_proves_nothing_and_is_not_untied(repo):
    source = python_tests("test_csv: Feature: cart-export. Requirements 1.1")
    row = rows_of(reckon(repo, KIRO | {FILE: source}))[f"{CART}#1.1"]
    assert (row["class"], row.get("untied")) == ("unmeasured", None)


def test_a_header_counts_only_for_tests_with_no_citation_of_their_own(repo):
    header = "Feature: cart-export\nValidates: Requirements 1.1-1.2"
    source = python_tests("test_plain", "test_own: Requirements 1.3", header=header)
    assert tied(reckon(repo, KIRO | {FILE: source})) == {
        f"{CART}#1.1": ["test_plain"],
        f"{CART}#1.2": ["test_plain"],
        f"{CART}#1.3": ["test_own"],
    }


def test_a_group_is_nearer_than_the_file(repo):
    source = """\
// Feature: cart-export. Validates: Requirements 1.1
import { run } from './run'

/** Feature: login
 * Validates: Requirements 1.2 */
describe('signing in', () => {
  it('locks', () => { expect(run()).toBe(1) })
})
it('exports', () => { expect(run()).toBe(1) })
"""
    found = tied(reckon(repo, KIRO | {"a.test.ts": source}))
    assert found == {f"{CART}#1.1": ["exports"], f"{LOGIN}#1.2": ["locks"]}


def test_a_go_comment_names_its_spec_by_number_and_a_helper_cites_nothing(repo):
    source = """\
package router

import "testing"

// Spec 085, FR-001
func newRouter() int { return 1 }

// Spec 085, FR-003 / SC-004
func TestRetries(t *testing.T) { check(t, newRouter()) }

func TestOther(t *testing.T) { check(t, newRouter()) }
"""
    found = tied(reckon(repo, SPEC_KIT | {"router_test.go": source}))
    assert found == {f"{ROUTER}#FR-003": ["TestRetries"], "SC-004": ["TestRetries"]}


def test_a_wrapper_takes_an_id_or_an_exact_title(repo):
    source = """\
it.spec("AUTH-012")("one", () => { expect(run()).toBe(1) })
it.spec("A reset opens it again")("two", () => { expect(run()).toBe(1) })
it("a reset opens it", () => { expect(run("AUTH-012")).toBe(1) })
"""
    found = tied(reckon(repo, OPENSPEC | {"a.test.ts": source}))
    assert found == {LOCKS: ["one"], UNLOCKS: ["two"]}


@pytest.mark.parametrize(("specs", "name"), [(KIRO, "Requirements 1.1"), (SPEC_KIT, "FR-003")])
def test_a_bare_name_that_nothing_settles_is_ambiguous(repo, specs, name):
    ledger = reckon(repo, specs | {FILE: python_tests(f"test_a: {name}")}, {"test_a": "pass"})
    ((fault, _, candidates),) = loose(ledger)
    assert (fault, len(candidates), tied(ledger)) == ("ambiguous", 2, {})


@pytest.mark.parametrize("task", ["Write tests in {}", "Finish the export ({})"])
def test_a_task_that_names_the_file_settles_it(repo, task):
    files = {FILE: python_tests("test_a: Requirements 1.1"), TASKS: f"- [x] 1. {task.format(FILE)}"}
    assert tied(reckon(repo, KIRO | files)) == {f"{CART}#1.1": ["test_a"]}


def test_a_task_that_only_runs_an_older_test_settles_nothing(repo):
    repo.commit(files={FILE: python_tests("test_a: Requirements 1.1")})
    assert tied(reckon(repo, KIRO | {TASKS: f"- [x] 1. Check that {FILE} passes"})) == {}


@pytest.mark.parametrize(
    ("specs", "written", "nearest"),
    [
        (KIRO, "Feature: login. Requirements 1.7", f"{LOGIN}#1.2"),
        (SPEC_KIT, "Spec 085 FR-004", f"{ROUTER}#FR-003"),
        (OPENSPEC, "AUTH-021", LOCKS),
    ],
)
def test_an_id_that_does_not_exist_is_reported_with_the_nearest(repo, specs, written, nearest):
    ledger = reckon(repo, specs | {FILE: python_tests(f"test_a: {written}")})
    assert loose(ledger) == [("unknown", written.split()[-1], [nearest])]
    assert tied(ledger) == {}


@pytest.mark.parametrize(
    "written",
    [
        "Spec 085: does not cover FR-003",
        "Spec 099 FR-003",
        "TODO: SC-004",
        "FIXME: should also check SC-004",
        "Doesn't verify SC-004",
        "SC-004 is not tested here",
        "Speed (SC-004) is out of scope",
        "SC-004 is covered by the nightly suite",
        "SC-004: no test yet",
    ],
)
def test_a_denial_or_another_spec_ties_nothing(repo, written):
    assert tied(reckon(repo, SPEC_KIT | {FILE: python_tests(f"test_a: {written}")})) == {}


@pytest.mark.parametrize("written", ["SC-004: not slow", "SC-004 is covered by this test"])
def test_what_only_looks_like_a_denial_ties(repo, written):
    assert list(tied(reckon(repo, SPEC_KIT | {FILE: python_tests(f"test_a: {written}")}))) == [
        "SC-004"
    ]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        (FILE, '# def test_a():\n#     """SC-004"""\n\n' + python_tests("test_b")),
        (FILE, python_tests("test_a") + "# SC-004\n# def test_b():\ndef test_c(): assert run()"),
        (FILE, python_tests("test_a: SC-004", "test_a")),
        ("a.test.ts", "// SC-004\n// it('a', () => {});\nit('b', () => expect(b()).toBe(1));"),
        ("a_test.go", "package a\n// SC-004\n// func TestA() {}\nfunc TestB(t *testing.T) {b(t)}"),
    ],
)
def test_a_test_that_no_longer_runs_does_not_hand_its_citation_to_the_next(repo, path, source):
    assert tied(reckon(repo, SPEC_KIT | {path: source})) == {}


def test_what_a_test_takes_from_a_header_s_list_is_not_about_the_others(repo):
    header = "Spec 085\n- FR-001: routing\n- FR-003: retrying"
    source = python_tests("test_routes: FR-001", "test_plain", header=header)
    found = tied(reckon(repo, SPEC_KIT | {FILE: source}))
    assert found == {f"{ROUTER}#FR-001": ["test_routes"], f"{ROUTER}#FR-003": ["test_plain"]}


def test_in_a_file_that_two_specs_share_only_the_tests_above_the_second_are_settled(repo):
    files = {
        FILE: python_tests("test_old: FR-003", "test_new: Spec 086 FR-001", "test_last: FR-003"),
        "specs/085-router/tasks.md": f"- [x] T001 Write {FILE}",
    }
    assert tied(reckon(repo, SPEC_KIT | files)) == {
        f"{ROUTER}#FR-003": ["test_old"],
        "specs/086-cache/spec.md#FR-001": ["test_new"],
    }


@pytest.mark.parametrize("feature", ["login", "long-gone"])
def test_a_number_that_its_own_spec_lacks_is_not_taken_from_the_file_s(repo, feature):
    own = f"test_a: Feature: {feature}, Property 2: all\n    Validates: Requirements 1.3"
    ledger = reckon(repo, KIRO | {FILE: python_tests(own, header="Feature: cart-export")})
    assert (tied(ledger), loose(ledger)[0][:2]) == ({}, ("unknown", "1.3"))
