import json
import shlex
import sys

import pytest

from support.prospects import CLAIM, prospect_of, set_up
from tallymark.readers.program import command_words

pytestmark = pytest.mark.covers("REQ-064")

GOOD = {
    "step": 1,
    "evidence": "contradicted",
    "because": "it sums once",
    "cite": "src/shop/cart.py:5",
    "quote": "return sum(items)",
}


def assisted(shop, program):
    command = shlex.join([sys.executable, "-I", "-c", program])
    return prospect_of(shop, CLAIM, flags=["--assist", command])


def printing(reply):
    return f"print({reply if isinstance(reply, str) else json.dumps(reply)!r})"


@pytest.mark.parametrize(
    "reply",
    [
        {"answers": [GOOD]},
        [GOOD | {"confidence": 0.9, "smaller": None}],
        f"Certainly!\n```json\n{json.dumps({'answers': [GOOD]})}\n```\nAnything {{else}}?",
    ],
)
def test_an_answer_with_a_true_quote_counts_and_is_model_labelled(shop, reply):
    record = assisted(shop, printing(reply))
    assert (record.steps[0].action, record.gaps) == ("KILL", [])
    assert "model-labelled" in record.steps[0].reason
    assert any(line.startswith("A model (") for line in record.summary())


@pytest.mark.parametrize(
    ("written", "quoted"),
    [("a) ", "a) "), ("1、", "1、"), ("● ", "● "), ("• ", "• "), ("• ", "- "), ("a) ", "1) ")],
)
def test_a_note_is_quoted_with_its_list_marker(shop, written, quoted):
    set_up(shop, knowledge="notes")
    shop.write({"notes/sums.md": f"# Sums\n\n{written}total_price sums once\n"})
    reply = GOOD | {"cite": "sums.md:3", "quote": f"{quoted}total_price sums once"}
    assert assisted(shop, printing(reply)).steps[0].action == "KILL"


def test_the_program_is_given_the_plan_the_asks_and_the_cited_lines(shop):
    record = assisted(shop, "import sys; open('seen', 'wb').write(sys.stdin.buffer.read())")
    seen = (shop.path / "seen").read_text(encoding="utf-8")
    for part in (CLAIM, record.asks[0].id, "src/shop/cart.py:5:     return sum(items)"):
        assert part in seen


@pytest.mark.parametrize(
    ("program", "why"),
    [
        (printing(GOOD | {"cite": "src/shop/cart.py:99"}), "has no line 99"),
        (printing(GOOD | {"cite": "src/shop/cart.py:4"}), "are not at"),
        (printing(GOOD | {"cite": "src/shop/till.py:5"}), "is no file that may be read"),
        (printing(GOOD | {"quote": "sum"}), "are not at"),
        (printing(GOOD | {"quote": None}), "cites and quotes nothing"),
        (printing(GOOD | {"cite": ".env:1", "quote": "TOKEN=sesame"}), "no file that may be read"),
        (printing(GOOD | {"cite": "plan.md:1", "quote": "# Prices"}), "cites the plan itself"),
        (printing(GOOD | {"cite": "LICENSE:1", "quote": "MIT License"}), "touches none of the"),
        (printing(GOOD | {"evidence": "probably"}), "had the wrong form"),
        (printing(GOOD | {"step": 7}), "to no open ask"),
        (printing("I am a language model."), "no answers that could be read"),
        ("import sys; sys.stdout.buffer.write(bytes(range(256)))", "binary"),
        ("while True: print('y' * 999)", "printed more than"),
        ("raise SystemExit(3)", "exit code 3"),
    ],
)
def test_anything_else_leaves_the_ask_open(shop, program, why):
    shop.write({".env": "TOKEN=sesame\n", "LICENSE": "MIT License\n"})
    record = assisted(shop, program)
    assert (len(record.asks), record.answers) == (1, [])
    assert why in record.gaps[0]


def test_on_windows_a_quoted_path_loses_its_quotes_and_keeps_its_backslashes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = command_words(r'"C:\Program Files\llm.exe" --out C:\tmp\#1')
    assert words == [r"C:\Program Files\llm.exe", "--out", r"C:\tmp\#1"]


def test_a_program_that_hangs_is_ended(shop):
    set_up(shop, assist_seconds=0.3)
    record = assisted(shop, "import time; time.sleep(600)")
    assert (len(record.asks), "no answer in 0.3 s" in record.gaps[0]) == (1, True)


def test_a_program_that_is_not_there_leaves_the_ask_open(shop):
    record = prospect_of(shop, CLAIM, flags=["--assist", "no-such-program --key sesame"])
    assert "`no-such-program` cannot be run" in record.gaps[0]
    assert "sesame" not in record.model_dump_json()
