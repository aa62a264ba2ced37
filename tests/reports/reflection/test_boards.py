import pytest

from support.needs import corpus
from support.reflecting import CURRENT, HEADER, add_boards, board, reflect, reflect_with_page
from tallymark.project.workspace import Workspace
from tallymark.readers.boards import parse_board
from tallymark.reports.reckoning.load.cycle_times import finished_cards
from tallymark.reports.reflection.sections.boards.counts import count_board
from tallymark.startup import open_session

pytestmark = pytest.mark.covers("REQ-025")

TANGLED = {
    "boards": 1,
    "board_events": 53,
    "created_events": 16,
    "cards_created": 15,
    "points": 41,
    "cards_closed": 5,
    "points_closed": 6,
    "cards_open": 10,
    "points_open": 35,
    "backward_moves": 0,
    "never_left_blocked": 1,
    "splits": 2,
    "off_scale": 1,
    "claim_races": 2,
    "from_mismatches": 2,
    "stray_releases": 1,
    "coordinator_claims": 3,
    "overlapping_claims": 2,
    "writes_under_overlap": 33,
    "holders": 2,
    "boards_held": 1,
    "unreadable_lines": 3,
    "flagged_now": 4,
}
CREATED = ("created", "ann", {"card": "A", "points": 3})


def did(event, actor="ann", **fields):
    return event, actor, {"card": "A", **fields}


def moved(source, target, **fields):
    return did("moved", **{"from": source, "to": target}, **fields)


def count(*events):
    return count_board(parse_board(board(CREATED, *events), "p/board-events.js", 200))


@pytest.mark.parametrize("copies", [1, 3])
def test_the_tangled_board_gives_its_known_counts(repo, copies):
    add_boards(repo, *[corpus("boards/tangled-board.log").read_bytes()] * copies)
    record, page = reflect_with_page(repo)
    assert {n: record["counts"][n] for n in TANGLED} == {n: v * copies for n, v in TANGLED.items()}
    assert ("boards" in record["refused"]) == (copies == 1)
    one = record["boards"]["boards"][-1]
    touched = {actor: len(cards) for actor, cards in one["touched"].items()}
    assert touched == {"adelaide": 5, "belmont": 3, "dunedin": 3, "carlton": 2}
    assert one["holders"] == ["belmont", "carlton"]
    assert list(one["flagged"]) == ["T-03", "T-07", "T-08", "T-09"]
    for row in ("T-06 | 1 | blocked for 2 minutes", "from 8 to 8 points", "from 3 to 6 points"):
        assert page.count(row) == copies
    assert page.count("| Claim races | 2 | 3 | 22, 25 |") == copies


def test_a_faulty_board_is_named_and_kept_out_of_the_totals(repo):
    add_boards(repo, board(CREATED), board(CREATED) + 'require("fs").writeFileSync("ran", "");')
    record, page = reflect_with_page(repo)
    assert (record["counts"]["boards"], record["counts"]["cards_created"]) == (1, 1)
    assert f"{CURRENT}/plan-1/board-events.js:3" in page
    assert not list(repo.path.rglob("ran"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_saved_on_windows_counts_the_same(repo, encoding):
    text = HEADER + 'qstackBoardEvent({"event":"coordinator","actor":"zoë"});\n'
    add_boards(repo, text.replace("\n", "\r\n").encode(encoding))
    assert reflect(repo)["boards"]["boards"][0]["holders"] == ["zoë"]


def test_only_moves_within_the_order_can_be_backward():
    steps = ["backlog", "review", "in-progress", "blocked", "claimed", "done", "review"]
    counts = count(*map(moved, steps, steps[1:])).counts
    assert (counts["backward_moves"], counts["from_mismatches"]) == (2, 0)
    assert (counts["cards_closed"], counts["points_open"]) == (0, 3)


def test_a_race_goes_to_file_order_in_history_and_to_time_now():
    race = [did("claimed", "ann"), did("claimed", "bob", ts="2026-03-02T09:30:00+01:00")]
    assert count(*race).flagged == {"A": ["claim-race"]}
    settled = count(*race, did("released", "ann"), moved("claimed", "review"))
    assert settled.flagged == {}
    assert [event.kind for event in settled.events] == ["claim-race", "from-mismatch"]


def test_the_loser_of_a_race_may_release_and_a_bystander_may_not():
    events = [did("claimed"), did("claimed", "bob"), did("released", "bob"), did("released", "cy")]
    counted = count(*events)
    assert [(e.kind, e.actor, e.line) for e in counted.events] == [
        ("claim-race", "bob", 4),
        ("stray-release", "cy", 6),
    ]
    assert counted.flagged == {"A": ["stray-release"]}


def test_a_second_created_resets_the_card_and_keeps_the_history():
    counted = count(moved("review", "done"), did("created", points=5))
    assert (counted.counts["from_mismatches"], counted.flagged) == (1, {})
    assert (counted.counts["cards_created"], counted.counts["points_open"]) == (1, 5)


def test_blocked_spells_add_up_and_a_split_ends_one():
    spell = [moved("backlog", "blocked"), did("note"), moved("blocked", "claimed")]
    [blocked] = count(*spell, moved("claimed", "blocked"), did("split")).blocked
    assert (blocked.hours, blocked.never_left) == (0.05, False)


def test_hours_with_an_unreadable_time_are_not_known():
    [blocked] = count(moved("backlog", "blocked", ts="noon"), moved("blocked", "done")).blocked
    assert blocked.hours is None


def test_standing_down_releases_its_own_writer_alone():
    ann, bob = ("coordinator", "ann", {}), ("coordinator", "bob", {})
    counted = count(ann, ann, bob, did("note"), ("stood-down", "bob", {}), did("note"))
    assert counted.holders == ["ann"]
    assert (counted.lines["overlapping_claims"], counted.lines["writes_under_overlap"]) == (
        [5],
        [6],
    )


def test_finished_cards_are_timed_outside_git_too(tmp_path):
    folder = tmp_path / CURRENT / "one"
    folder.mkdir(parents=True)
    (folder / "plan.md").touch()
    unfinished = [did("created", card="B", points=1), did("claimed", card="B")]
    events = [CREATED, did("claimed"), *unfinished, moved("claimed", "done"), did("released")]
    (folder / "board-events.js").write_bytes(board(*events).encode())
    assert finished_cards(open_session(Workspace.open(tmp_path))) == [(3, 3.0)]
