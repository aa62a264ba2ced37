import pytest

from support.reflecting import HEADER
from tallymark.core.errors import InputError
from tallymark.readers.boards import parse_board

pytestmark = pytest.mark.covers("REQ-025")

NOTE = 'qstackBoardEvent({"event":"note","card":"A","note":"); // /* \u2028"});'


def test_comments_and_blank_lines_are_passed_over():
    text = f"// one\n{HEADER}\n/* two\n{NOTE[:30]}\n*/\n  {NOTE} // after\n{NOTE}"
    assert [event.line for event in parse_board(text, "b.js", 200).events] == [7, 8]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('require("fs").rmSync("x");', "no qstackBoardEvent call"),
        ("<<<<<<< HEAD", "no qstackBoardEvent call"),
        ("/* never closed", "no qstackBoardEvent call"),
        ("qstackBoardEvent({event: 'note'});", "not valid JSON"),
        ('qstackBoardEvent({"event":\n"note"});', "not valid JSON"),
        ('qstackBoardEvent({"event":"note"}, run());', "not closed"),
        (f"{NOTE} {NOTE}", "something follows"),
        (f"qstackBoardEvent({'[' * 201}{']' * 201});", "nested more than 200"),
        (f"qstackBoardEvent({'[' * 100_000});", "nested more than 200"),
    ],
    ids=lambda value: value[:20],
)
def test_any_other_line_is_a_fault_with_its_place(line, cause):
    with pytest.raises(InputError, match=cause) as fault:
        parse_board(f"{HEADER}\n{line}\n", "b.js", 200)
    assert (fault.value.path, fault.value.line) == ("b.js", 3)


@pytest.mark.parametrize("first", [NOTE, HEADER.replace("1", "2"), "qstackBoardEvent(null);"])
def test_the_first_call_is_the_header_of_format_one(first):
    with pytest.raises(InputError, match=r"b\.js:1: .*format"):
        parse_board(first, "b.js", 200)


@pytest.mark.parametrize("points", ["true", '"3"', "2.5", "NaN", "1e999", "[3]"])
def test_points_that_are_no_whole_number_are_missing(points):
    text = f'{HEADER}qstackBoardEvent({{"event":"created","card":"A","points":{points}}});'
    assert parse_board(text, "b.js", 200).events[0].points is None


@pytest.mark.covers("REQ-007")
def test_an_actors_address_is_not_kept():
    text = f'{HEADER}qstackBoardEvent({{"event":"coordinator","actor":"ann@example.org"}});'
    assert "@" not in parse_board(text, "b.js", 200).events[0].actor
