import pytest

from support.prospects import (
    ADRIFT,
    CLAIM,
    SOUND,
    STALE,
    UNTESTED,
    WISH,
    prospect_of,
    record_of,
    set_up,
)

pytestmark = pytest.mark.covers("REQ-061")


@pytest.mark.parametrize(
    ("text", "risk", "sub_tag", "action"),
    [
        (SOUND, "pre-validated", "existing-test-coverage", "PROCEED"),
        ("Run `pytest`.", "pre-validated", "mechanical", "PROCEED"),
        (UNTESTED, "theory-driven", "single-source-inferred", "PROCEED"),
        ("Create `src/shop/tax.py`.", "theory-driven", "single-source-inferred", "PROCEED"),
        (CLAIM, "theory-driven", "single-source-inferred", "PROCEED"),
        (
            "Create `src/shop/tax.py`, modelled on the cart.",
            "theory-driven",
            "analogous-system-reasoning",
            "PROCEED",
        ),
        (STALE, "falsified", "evidence-shows-otherwise", "KILL"),
        (ADRIFT, "unsupported", f"measure or reproduce “{ADRIFT[:-1]}”", "DEFER"),
        (
            "Display the issue's URL on success",
            "theory-driven",
            "single-source-inferred",
            "PROCEED",
        ),
        ("Update README", "theory-driven", "single-source-inferred", "PROCEED"),
        ("Compile and run tests", "theory-driven", "single-source-inferred", "PROCEED"),
        ("Improve performance\nMake it faster.", "under-specified", None, "DEFER-PENDING-DESIGN"),
        (
            "Improve the log\nAdd the order's id.",
            "theory-driven",
            "single-source-inferred",
            "PROCEED",
        ),
        ("Make it faster", "under-specified", None, "DEFER-PENDING-DESIGN"),
        (
            "Deploy to staging and smoke-test it.",
            "theory-driven",
            "single-source-inferred",
            "PROCEED",
        ),
        ("Migrate the accounts to the new table.", "unverifiable-yet", None, "SHRINK"),
        ("Migrate the accounts page.", "theory-driven", "single-source-inferred", "PROCEED"),
        ("Deploy to production.", "unverifiable-yet", None, "SHRINK"),
        ("Run the migration on the live database.", "unverifiable-yet", None, "SHRINK"),
        ("Add a migration that drops the old column.", "unverifiable-yet", None, "SHRINK"),
        (WISH, "under-specified", None, "DEFER-PENDING-DESIGN"),
    ],
)
def test_the_risk_table(shop, text, risk, sub_tag, action):
    step = prospect_of(shop, text, SOUND).steps[0]
    assert (step.risk, step.sub_tag, step.action) == (risk, sub_tag, action)


def test_code_and_test_cite_their_lines(shop):
    evidence = prospect_of(shop, SOUND).steps[0].evidence
    assert [(f.kind, str(f.citation)) for f in evidence] == [
        ("code", "src/shop/cart.py:4"),
        ("test", "tests/test_cart.py:1"),
    ]


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("a.go", "func (s *Store) pruneOldRows(n int) error {"),
        ("a.go", '\tMaxSize int `json:"pruneOldRows,omitempty"`'),
        ("a.ts", "export async function pruneOldRows() {"),
        ("a.ts", "export const pruneOldRows = () => 1"),
        ("a.js", "  async pruneOldRows(n) {"),
        ("a.rs", "pub(crate) fn pruneOldRows() {"),
        ("A.java", "    public static int pruneOldRows(int n) {"),
        ("a.sh", "pruneOldRows() {"),
    ],
)
def test_a_name_is_found_in_other_languages(shop, path, line):
    shop.write({path: f"// pruneOldRows, in a comment\n{line}\n"})
    step = prospect_of(shop, f"Update `pruneOldRows` in `{path}`.").steps[0]
    assert str(step.evidence[0].citation) == f"{path}:2"


def test_a_common_word_anchors_nothing(shop):
    shop.write({"src/shop/jobs.py": "def run():\n    pass\n"})
    assert prospect_of(shop, "Log each `run`.").steps[0].evidence == []


@pytest.mark.parametrize(
    ("text", "checked", "because"),
    [
        ("Create `src/shop/tax.py`.", False, "it only adds files"),
        (UNTESTED, True, "the plan has a check"),
        (UNTESTED, False, "none of its claims fails"),
        (f"{UNTESTED}\nVerify: `python -m shop` prints the months.", False, "it has its own check"),
    ],
)
def test_a_risk_is_accepted_only_on_a_stated_fact(shop, text, checked, because):
    step = prospect_of(shop, text, checked=checked).steps[0]
    assert step.reason == f"Acceptable risk because: {because} (accepted by rule)."


def test_with_no_such_fact_the_step_waits(shop):
    assert prospect_of(shop, CLAIM, checked=False).steps[0].action == "DEFER"


def test_a_setting_leaves_acceptance_to_people(shop):
    set_up(shop, accept_by_rule=False)
    record = prospect_of(shop, UNTESTED)
    assert (record.steps[0].action, record.asks[0].kind) == ("DEFER", "risk")


def test_a_claim_of_cause_is_asked_about_until_it_is_measured(shop):
    record = prospect_of(shop, CLAIM)
    assert (record.hypotheses[0].confidence, record.asks[0].marker[-5:]) == ("LOW", "-PRE]")
    record = prospect_of(shop, f"{CLAIM}\nWe measured 80% of the time in the second sum.")
    assert (record.steps[0].sub_tag, record.asks) == ("log/measurement", [])
    assert record.hypotheses[0].confidence == "HIGH"


def test_a_file_to_create_that_exists_shrinks_the_step(shop):
    step = prospect_of(shop, "Create `src/shop/report.py`.").steps[0]
    assert (step.concreteness, step.action) == ("duplicates-existing", "SHRINK")
    assert prospect_of(shop, "Create `src/shop/report.py` (or add to it).").verdict == "PROCEED"
    anew = prospect_of(shop, "Delete `src/shop/report.py`.", "Create `src/shop/report.py`.")
    assert anew.verdict == "PROCEED"


def test_a_folder_that_an_edit_speaks_of_is_no_cost(shop):
    edit = "Update `src/shop/cart.py`: update it to find carts at `.shop/carts/`."
    steps = prospect_of(shop, edit, "Create `src/shop/carts/`.").steps
    assert [step.cost.files for step in steps] == [[], ["src/shop/carts/"]]


def test_separable_jobs_are_split(shop):
    files = [f"{area}/part{n}.py" for area in ("api", "web") for n in range(4)]
    shop.write(dict.fromkeys(files, ""))
    step = prospect_of(shop, "Add tax\n" + "".join(f"- Modify: `{f}`\n" for f in files)).steps[0]
    assert (step.action, step.parts) == (
        "SPLIT",
        ["the 4 files in `api/`", "the 4 files in `web/`"],
    )
    assert "pytest" in step.checkpoint


@pytest.mark.parametrize(
    ("second", "parts"),
    [
        ("and also sort `src/shop/report.py`", 2),
        ("and, while we're at it, sort `src/shop/report.py`", 2),
        ("and also update `tests/test_cart.py`", 0),
        ("and also name the sums in `src/shop/cart.py`", 0),
        ("and call it from `src/shop/report.py`", 0),
    ],
)
def test_a_job_that_is_tacked_on_in_other_files_is_split_off(shop, second, parts):
    step = prospect_of(shop, f"Update `src/shop/cart.py` to round, {second}.").steps[0]
    assert (step.action == "SPLIT", len(step.parts)) == (bool(parts), parts)


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([SOUND, UNTESTED], "PROCEED"),
        ([SOUND, WISH], "PROCEED-WITH-CHANGES"),
        ([SOUND, STALE], "PROCEED-WITH-CHANGES"),
        ([SOUND, WISH, ADRIFT], "HOLD"),
        ([STALE, f"{SOUND}\nDepends on Task 1.", UNTESTED], "HOLD"),
        (["Create `lib/new/a.py`.", "Update `lib/new/a.py`."], "PROCEED"),
        ([WISH], "HOLD"),
        ([STALE, "Update `src/shop/till.py`.", SOUND], "KILL"),
    ],
)
def test_the_verdict(shop, steps, verdict):
    assert prospect_of(shop, *steps).verdict == verdict


def test_a_plan_with_no_success_signal_needs_a_change(shop):
    record = prospect_of(shop, SOUND, checked=False)
    assert (record.verdict, record.asks[0].id) == ("PROCEED-WITH-CHANGES", "success-signal")
    record = prospect_of(shop, f"{SOUND}\nKeep the tests in mind.", checked=False)
    assert (record.verdict, record.frame.success_signal.answer) == ("PROCEED", "UNCLEAR")


def test_a_ticked_step_is_judged_only_at_a_commit(shop):
    shop.commit("Plan", {"plan.md": f"# Prices\n\n- [x] {SOUND}\n- [ ] {UNTESTED}\n"})
    now, then = (
        record_of(shop.run("prospect", "plan.md", "--json", *f)) for f in ([], ["--at", "HEAD"])
    )
    assert (now.steps[0].done, now.steps[0].risk, now.steps[0].action) == (True, None, None)
    assert (then.steps[0].done, then.steps[0].action) == (True, "PROCEED")


def test_no_source_says_so_on_each_ask(shop):
    record = prospect_of(shop, SOUND, STALE, flags=["--no-source"])
    assert [step.risk for step in record.steps] == ["unsupported"] * 2
    assert [ask.status for ask in record.asks] == ["SKIPPED-BY--no-source"] * 2
    assert (record.counts["skipped_by_no_source"], record.counts["probes"]) == (2, 0)


@pytest.mark.parametrize("outcome", ["<failure message='no'/>", "<skipped message='later'/>"])
def test_a_test_that_the_last_reckoning_distrusts_is_no_support(shop, outcome):
    case = f"<testcase classname='tests.test_cart' name='test_sum'>{outcome}</testcase>"
    shop.write({"junit.xml": f"<testsuite name='pytest'>{case}</testsuite>"})
    assert shop.run("reckon").code == 0
    step = prospect_of(shop, SOUND).steps[0]
    assert (step.risk, step.evidence[1].citation.kind) == ("theory-driven", "row")


def test_the_overbuild_lens_shrinks_only_when_asked(shop):
    text = "Write a custom CSV parser in `src/shop/report.py`."
    assert prospect_of(shop, text).steps[0].action == "PROCEED"
    step = prospect_of(shop, text, flags=["--lens=overbuild"]).steps[0]
    assert (step.action, "standard library" in step.reason) == ("SHRINK", True)
