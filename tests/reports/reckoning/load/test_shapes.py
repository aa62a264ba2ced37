"""Byte fuzzing seldom makes valid JSON, so this spoils each value of a sound file."""

import json
from contextlib import suppress

import pytest

from fuzz import inputs as seeds
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-008")

WRONG = [None, True, -1, 1e999, 10**30, "", "\ud800", [], [[None]], {}, {"name": {}, "id": []}]


def damaged(value):
    yield from WRONG
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: other} for other in damaged(inner))
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            yield from ([*value[:place], other, *value[place + 1 :]] for other in damaged(inner))


@pytest.mark.parametrize(
    ("read", "sound"),
    [
        (seeds.read_results, seeds.CUCUMBER),
        (seeds.read_results, seeds.CTRF),
        (seeds.read_results, seeds.GO[0]),
        (seeds.read_export, seeds.GITHUB),
        (seeds.read_campaign, seeds.INVENTORY),
        (seeds.read_waivers, [{"ids": ["a"], "reason": "b", "who": "c", "until": "2026-01-05"}]),
    ],
    ids=["cucumber", "ctrf", "go", "github", "campaign", "waivers"],
)
def test_a_value_of_the_wrong_type_is_read_or_refused_and_never_crashes(tmp_path, read, sound):
    read(json.dumps(sound).encode(), tmp_path)
    for document in damaged(sound):
        with suppress(InputError):
            read(json.dumps(document).encode(), tmp_path)
