import pytest

from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.readers.specs.checks import check_tasks
from tallymark.readers.specs.tasks import read_tasks

pytestmark = pytest.mark.covers("REQ-052")

LIST = "specs/001-cart/tasks.md"


def tasks_in(text):
    return read_tasks(text.split("\n"), LIST, "specs/001-cart")


def fates(folder, sentence, commit=None):
    (task,) = tasks_in(f"- [x] T001 {sentence}")
    return check_tasks(Tree(Git(folder), commit), [task])[task.id]


def never_made(folder, sentence):
    return [each.text for each in fates(folder, sentence).never_made]


def test_each_checkbox_is_a_task_in_every_tool_s_spelling():
    found = tasks_in(
        "- [X] T001 [P] Add the cart\n"
        "- [ ] 2. Pay\n\n\n"
        "      - [ ]* 2.1 Test **paying**\n\n"
        "        - _Requirements: 1.2_\n"
        "- [-] Ship it,\n  twice\n"
        "\nA remark.\n"
        "- [x] Ship it, twice\n"
        "- [x](link.md) is a link\n"
        "```\n- [ ] an example\n```\n"
        "<!--\n- [ ] hidden\n-->\n"
    )
    assert [(each.name, each.ticked, each.line) for each in found] == [
        ("T001", True, 1),
        ("2", False, 2),
        ("2.1", False, 5),
        ("ship-it-twice", False, 8),
        ("ship-it-twice-2", True, 12),
    ]
    assert [each.text for each in found[2:4]] == [
        "Test paying\nRequirements: 1.2",
        "Ship it, twice",
    ]


@pytest.fixture
def shop(repo):
    repo.commit(files={"src/cart.py": "class CartTotal: ...\n", "src/old/routes.py": ""})
    repo.commit(files={LIST: "", ".gitignore": "build/\n", "src/draft.py": "def add_draft(): ..."})
    repo.git("rm", "-q", "src/draft.py")
    repo.commit(
        files={
            "lib/TaxRates.py": "def getTaxRate(): ...\n",
            "src/refund_policy_rules.py": "class GiftCard: ...\n",
            "tests/test_cart.py": "",
        }
    )
    return repo.path


@pytest.mark.parametrize(
    ("sentence", "fate"),
    [
        ("Create `src/cart.py`", "present"),
        ("Create `cart.py`", "present"),
        ("Create `src/tax_rate.py`", "moved"),
        ("Create `src/refund_policy.py`", "moved"),
        ("Create the GiftCard class in src/vouchers.py", "moved"),
        ("Create `src/vouchers.py`, so that a GiftCard can pay", "moved"),
        ("Create `src/draft.py`", "removed"),
        ("Create `build/bundle.js`", "unknown"),
        ("Create `src/vouchers.py`, so that CartTotal falls", "never-made"),
        ("Create `src/export/routes.py`", "never-made"),
        ("Implement exporting in src/export.py", "never-made"),
        ("Add tests in tests/test_tax_rates.py", "never-made"),
        ("Implement `cart_total()`", "present"),
        ("Implement `calculate_tax_rate()`", "moved"),
        ("Implement `add_draft()`", "removed"),
        ("Add a CouponLedger class", "never-made"),
    ],
)
def test_what_became_of_a_file_or_name(shop, sentence, fate):
    assert fates(shop, sentence).traces[0].fate == fate


@pytest.mark.parametrize(
    "sentence",
    [
        "Add a flag in `src/serve.py`",
        "Delete `src/legacy.py`",
        "Generate report.json for each run",
        "Create `src/export.py` if needed",
        "Follow the pattern of `other/export.py`",
        "Add GitHub sign-in",
    ],
)
def test_what_a_task_does_not_firmly_make_contradicts_nothing(shop, sentence):
    assert never_made(shop, sentence) == []


def test_a_name_in_a_document_was_not_made(repo):
    repo.commit(files={"design.md": "CouponLedger holds them."})
    assert never_made(repo.path, "Add a CouponLedger class") == ["CouponLedger"]


def test_a_shallow_clone_cannot_tell_removed_from_never_made(shop, repo, tmp_path):
    repo.git("clone", "-q", "--depth=1", shop.as_uri(), str(tmp_path / "shallow"))
    assert never_made(tmp_path / "shallow", "Create `src/draft.py` with `add_draft`") == []


def test_a_commit_knows_nothing_of_later_ones(shop, repo):
    earlier = repo.git("rev-parse", "HEAD~").strip()
    assert fates(shop, "Create `lib/TaxRates.py`", earlier).never_made


def test_only_a_file_that_came_with_the_work_is_the_task_s_own(shop):
    assert fates(shop, "Write tests in tests/test_cart.py").own_files == ("tests/test_cart.py",)
    assert fates(shop, "Implement totals in src/cart.py").own_files == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "[P] Contract test for POST /refunds in tests/contract/test_refunds_post.py",
        "[P] Voucher model in src/models/voucher.py",
        "Create `src/export.py`, which writes each line of the cart and its taxes, e.g. as CSV",
        "建立折線圖元件於 web/charts/LineChart.vue",
        "MIGRATION-GUIDE.md created",
    ],
)
def test_a_task_needs_no_verb_and_a_far_hedge_is_none(shop, sentence):
    assert len(never_made(shop, sentence)) == 1


@pytest.mark.parametrize(
    ("made", "planned"),
    [
        ({"cmd/list_codes_cmd.go": ""}, "cmd/listcodes.go"),
        ({"pay/cards_test.go": ""}, "pay/cards.go"),
        ({"ui/App.tsx": "function KioskLayout() {}"}, "layouts/KioskLayout.tsx"),
        ({"ui/Builder.test.ts": "render(CostSummary)"}, "ui/CostSummary.test.ts"),
    ],
)
def test_work_that_landed_beside_the_plan(shop, repo, made, planned):
    repo.commit(files=made)
    assert never_made(shop, f"Create `{planned}`") == []


def test_an_old_namesake_counts_only_if_it_changed_or_the_list_came_after_the_work(repo):
    repo.commit(files={"old/status_badge.py": ""})
    sentence = "Create `shared/status_badge.py`"
    repo.commit(files={LIST: f"- [x] T001 {sentence}"})
    assert never_made(repo.path, sentence) == []
    repo.git("reset", "-q", "--hard", "HEAD~")
    repo.commit(files={LIST: f"- [ ] T001 {sentence}"})
    assert never_made(repo.path, sentence) == ["shared/status_badge.py"]
    repo.write({"old/status_badge.py": "WIDTH = 1"})
    assert never_made(repo.path, sentence) == []
