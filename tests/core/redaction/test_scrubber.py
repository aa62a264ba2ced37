import json
import re
from pathlib import Path

import pytest
from hypothesis import given

from support.hostile import hostile_text
from tallymark.core.redaction.scrubber import Scrubber, scrub

pytestmark = pytest.mark.covers("REQ-007")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("https://user:p@ss@example.org/a.git", "https://example.org/a.git"),
        ("at /home/someone/work/a.py:3", "at ~/work/a.py:3"),
        (r"at C:\Users\someone\a.cs", r"at ~\a.cs"),
        (f"in {Path.home() / 'a'}", f"in {Path('~', 'a')}"),
    ],
)
def test_private_text_is_removed(text, clean):
    assert scrub(text) == clean


@pytest.mark.parametrize("text", ["src/home/page/a.ts", "icon@2x.png", "react@18.2.0", "@a/b"])
def test_look_alikes_are_kept(text):
    assert scrub(text) == text


def test_two_addresses_stay_two_names():
    one, other = scrub("test[a@example.org]"), scrub("test[b@example.org]")
    assert one != other
    assert "example.org" not in one + other


def test_a_token_is_removed(monkeypatch):
    monkeypatch.setenv("LINEAR_API_KEY", "made-up-token")
    assert re.fullmatch(r"refused redacted_\w+\.", scrub("refused made-up-token."))


@given(hostile_text())
def test_json_stays_json_and_scrubbing_twice_changes_nothing(text):
    text = f"{text}\na@example.org{text}"
    document = Scrubber().json(json.dumps({"key": text}, indent=1, ensure_ascii=False))
    assert json.loads(document) == {"key": scrub(text)}
    assert scrub(scrub(text)) == scrub(text)
