import json
import os
import select
import subprocess
import sys

import pytest

from support.prospects import ADRIFT, SOUND, STALE, plan_of, set_up

pty = pytest.importorskip("pty", reason="needs a pseudo-terminal")
pytestmark = [pytest.mark.covers("REQ-064"), pytest.mark.slow]

COMMAND = [sys.executable, "-m", "tallymark", "prospect"]
# Makes the terminal the controlling one, so that Ctrl-C is a signal as it is for a user.
LOGIN = """
import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""
MORE_EVIDENCE = "Enter to go on"


def at_terminal(repo, arguments, *dialogue):
    """Types each reply once its prompt has appeared. Gives the exit code and the screen."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"PYTHONUTF8": "1", "NO_COLOR": "1", "COLUMNS": "120"}
    process = subprocess.Popen(
        [sys.executable, "-c", LOGIN, *COMMAND, *arguments],
        cwd=repo.path,
        stdin=theirs,
        env=environment,
    )
    os.close(theirs)
    screen, seen, pending = b"", 0, list(dialogue)
    try:
        while select.select([ours], [], [], 120)[0]:
            try:
                screen += os.read(ours, 65536)
            except OSError:  # The other end has closed.
                break
            if pending and pending[0][0].encode() in screen[seen:]:
                seen = len(screen)
                os.write(ours, pending.pop(0)[1].encode())
        assert not pending, screen.decode()
        return process.wait(60), screen.decode()
    finally:
        process.kill()
        os.close(ours)


def stored(repo, folder=None):
    [path] = (folder or repo.archive).glob("prospects/*/record.json")
    return json.loads(path.read_bytes())


def test_asks_are_answered_one_at_a_time_and_skip_defers(shop):
    shop.write({"plan.md": plan_of(ADRIFT, ADRIFT.replace("price", "tax"), STALE, SOUND)})
    code, screen = at_terminal(
        shop,
        ["plan.md"],
        *[("Choice:", "1\n"), ("What did you measure?", "a third of orders\n")],
        ("Choice:", "9\n"),
        *[("Choice:", "2\n"), ("Why?", "a merge brings it\n")],
        *[(MORE_EVIDENCE, "4\n"), ("Choice:", "3\n"), ("What is it?", "it rounds already\n")],
        (MORE_EVIDENCE, "\n"),
    )
    record = stored(shop)
    assert code == 0
    assert [step["action"] for step in record["steps"]] == ["PROCEED", "DEFER", "PROCEED", "KILL"]
    assert [ask["status"] for ask in record["asks"]] == ["DEFERRED-BY-USER"]
    for shown in (
        "Why it matters:",
        "Tried:",
        "8. Other",
        "9. Skip",
        "10. Pre-Execution Evidence Ask",
    ):
        assert shown in screen


def test_ctrl_c_stores_nothing(shop):
    shop.write({"plan.md": plan_of(ADRIFT, STALE)})
    code, screen = at_terminal(shop, ["plan.md"], ("Choice:", "4\n"), ("Choice:", "\x03\n"))
    assert (code, "Traceback" in screen) == (130, False)
    assert not (shop.path / ".tallymark").exists()


def test_the_user_picks_a_plan_gives_a_goal_and_adds_to_the_knowledge(shop):
    set_up(shop, knowledge="notes", archive="reports")
    plans = {f"docs/plans/{name}.md": f"# {name}\n\n- [ ] {ADRIFT}\n" for name in "ab"}
    shop.write(plans | {"notes/index.md": ""})
    code, _ = at_terminal(
        shop,
        [],
        *[("Choice:", "2\n"), ("What is it for?", "Fewer refunds\n")],
        *[("Choice:", "5\n"), ("Acceptable risk because", "it is behind a flag\n")],
        *[("Choice:", "3\n"), (MORE_EVIDENCE, "\n"), ("backlog of decisions?", "y\n")],
        ("Add a pattern to the library?", "n\n"),
    )
    record = stored(shop, shop.path / "reports")
    assert (code, record["source"]["path"], record["goal"]) == (
        0,
        "docs/plans/b.md",
        "Fewer refunds",
    )
    assert b"behind a flag" in (shop.path / "notes/intake/decisions-backlog.md").read_bytes()


def test_no_ask_asks_nothing(shop):
    shop.write({"plan.md": plan_of(ADRIFT)})
    code, screen = at_terminal(shop, ["plan.md", "--no-ask"])
    assert (code, "Choice:" in screen) == (0, False)


def test_with_no_terminal_nothing_waits_even_on_an_open_pipe(shop):
    shop.write({"docs/plans/a.md": plan_of(ADRIFT)})
    with subprocess.Popen(COMMAND, cwd=shop.path, stdin=subprocess.PIPE) as process:
        assert process.wait(120) == 0
    assert stored(shop)["asks"]
