"""The board parser, and the counting of whatever it accepts."""

from datetime import date

from tallymark.core.text import decode
from tallymark.evidence.cards import cycle_times
from tallymark.readers.boards import parse_board
from tallymark.reports.reflection.sections.boards.flow import board_flow

SEED = b"""// A board.
qstackBoardEvent({"event":"board","format":1});
qstackBoardEvent({"ts":"2026-01-05T09:00:00Z","event":"coordinator","actor":"a"});
qstackBoardEvent({"ts":"2026-01-05T09:00:00Z","event":"coordinator","actor":"b"}); /* two
lines */
qstackBoardEvent({"ts":"2026-01-05T09:01:00Z","event":"created","card":"C","points":3.0});
qstackBoardEvent({"ts":"2026-01-05T09:03:00Z","event":"claimed","actor":"a","card":"C"});
qstackBoardEvent({"ts":"2026-01-05T09:02:00+01:00","event":"claimed","actor":"b","card":"C"});
qstackBoardEvent({"ts":"2026-01-05T09:04:00Z","event":"released","actor":"a","card":"C"});
qstackBoardEvent({"ts":"0001-01-01T00:00:00+23:00","event":"moved","card":"C","to":"blocked"});
qstackBoardEvent({"ts":"9999-12-31","event":"moved","card":"C","from":"review","to":"done"});
qstackBoardEvent({"ts":"2026-01-05T09:07:00Z","event":"split","card":"C","into":["D"]});
qstackBoardEvent({"event":"created","card":"D","points":1e9,"split_from":"C","actor":"\\ud800"});
qstackBoardEvent({"ts":"2026-01-05T09:09:00Z","event":"stood-down","actor":"a"});
qstackBoardEvent([null, NaN]);
"""


def board(data, _folder):
    log = parse_board(decode(data, "board"), "plans/a/board-events.js", 200)
    flow = board_flow([log] * 3, [], date(2026, 6, 15))
    flow.parts["boards"].model_dump_json()
    assert flow.counts["points_closed"] + flow.counts["points_open"] == flow.counts["points"]
    assert all(minutes >= 0 for _, minutes in cycle_times(log))


TARGETS = {"board": (board, [SEED])}
