import datetime as dt

import jsonschema
import pytest
import yaml

from support.inputs import gathered
from tallymark.core.errors import InputError
from tallymark.evidence.promises import Waiver
from tallymark.readers.waivers import WaiverFile

pytestmark = pytest.mark.covers("REQ-041")

PLAIN = "- ids: ['a.py::t[*]']\n  reason: Retired\n  who: QA\n  until: '2027-03-01'\n"


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        "Waivers:\n- {ID: 'a.py::t[*]', Reason: Retired, by: QA, expires: 2027-03-01 10:00:00}",
    ],
    ids=["plain", "UTF-16", "other keys"],
)
def test_a_waiver(tmp_path, content):
    assert gathered(tmp_path, {"waivers.yml": content}).waivers == (
        Waiver(("a.py::t[*]",), "Retired", "QA", dt.date(2027, 3, 1), "waivers.yml"),
    )


def test_the_schema_accepts_the_documented_form():
    jsonschema.validate(yaml.safe_load(PLAIN), WaiverFile.model_json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate([{"ids": "a"}], WaiverFile.model_json_schema())


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("until", "untill", "waiver 1: there is no key `untill`; the nearest is `until`"),
        ("2027-03-01", "01/03/2027", "not a day in the form"),
        ("Retired", "' '", "`reason`"),
        ("  who: QA\n", "", "`who`"),
        ("['a.py::t[*]']", "*_slow", "Put quotes around"),
        ("['a.py::t[*]']", "#12", "quote one"),
    ],
)
def test_a_faulty_waiver_waives_nothing_and_says_why(tmp_path, old, new, cause):
    inputs = gathered(tmp_path, {"waivers.yml": PLAIN.replace(old, new)})
    assert inputs.waivers == ()
    assert cause in inputs.unreadable[0].cause
    with pytest.raises(InputError, match=cause):
        gathered(tmp_path, waivers="waivers.yml")


@pytest.mark.parametrize(("opening", "line"), [("", 5), ("# Agreed in May\nwaivers:\n", 7)])
def test_a_faulty_waiver_is_named_by_its_line(tmp_path, opening, line):
    inputs = gathered(tmp_path, {"waivers.yml": f"{opening}{PLAIN}- ids: b\n"})
    assert inputs.unreadable[0].line == line
