import pytest

from support.inputs import case, cases_in, junit, verdicts_in
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-040")

SOUND = junit(case("café", '<failure message="no"/>'))


@pytest.mark.parametrize("declared", ["UTF-8", "UTF-16", "ISO-8859-1", "nonsense"])
@pytest.mark.parametrize("real", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_declared_encoding_is_not_believed(tmp_path, declared, real):
    document = f'\r\n<?xml version="1.0" encoding="{declared}"?>\r\n{SOUND}'.encode(real)
    assert verdicts_in(tmp_path, document) == {"Shop::café": ("fail", "no")}


@pytest.mark.parametrize("escape", ["\x1b", "&#27;", "&#x1B;", "#x1B"])
def test_colour_codes_and_control_characters_are_dropped(tmp_path, escape):
    failure = f'<failure message="{escape}[31mred{escape}[0m\x07&#0;"/>'
    assert verdicts_in(tmp_path, junit(case("t", failure))) == {"Shop::t": ("fail", "red")}


@pytest.mark.parametrize("padding", range(5))
def test_a_reference_may_straddle_two_blocks(tmp_path, padding):
    output = f"<system-out>{' ' * padding}{'&#27;' * 30_000}</system-out>"
    assert list(cases_in(tmp_path, junit(case("t", output)))) == ["Shop::t"]


def test_a_namespace_and_a_plain_doctype_are_read(tmp_path):
    document = "<!DOCTYPE testsuites>" + SOUND.replace("<testsuites>", '<testsuites xmlns="urn:x">')
    assert list(cases_in(tmp_path, document)) == ["Shop::café"]


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize("end", [3, 30, 60, len(SOUND) - 1])
def test_a_file_that_is_cut_off_is_refused(tmp_path, end):
    with pytest.raises(InputError, match=r"^run\.out"):
        cases_in(tmp_path, SOUND[:end])


@pytest.mark.covers("REQ-010")
@pytest.mark.parametrize(
    ("document", "limits", "message"),
    [
        (f'<!DOCTYPE a [<!ENTITY b "c">]>{SOUND}', {}, "entity declarations are refused"),
        (f'<!--{" " * 200_000}--><!DOCTYPE a [<!ENTITY b "c">]>{SOUND}', {}, "entity"),
        ("<testsuite>" * 201, {}, "limits.depth"),
        ('{"results":' + "[" * 200 + "]" * 200 + "}", {}, "limits.depth"),
        ("[" * 100_000, {}, "limits.depth"),
        ("".join(f"{' ' * depth}ok 1\n" for depth in range(202)), {}, "limits.depth"),
        (SOUND, {"result_bytes": 50}, "limits.result_bytes"),
    ],
    ids=["entity", "late entity", "deep XML", "deep JSON", "deeper JSON", "deep TAP", "large"],
)
def test_limits(tmp_path, document, limits, message):
    with pytest.raises(InputError, match=message):
        cases_in(tmp_path, document, limits=limits)


def test_nesting_at_the_limit_is_read(tmp_path):
    assert cases_in(tmp_path, "<testsuite>" * 199 + case("t") + "</testsuite>" * 199)


@pytest.mark.parametrize("stray", [b"\0", b"\xff", b"\0\x81\xff"])
@pytest.mark.parametrize("padding", ["", " "])
def test_stray_bytes_in_a_tests_output_cost_no_verdict(tmp_path, stray, padding):
    document = junit(case("pays", f"<system-out>é{padding}@</system-out>")).encode()
    assert list(cases_in(tmp_path, document.replace(b"@", stray))) == ["Shop::pays"]


@pytest.mark.parametrize("padding", ["", " ", "  "])
def test_the_encoding_is_told_from_whole_characters(tmp_path, padding):
    document = junit(case("€", f"<system-out>{padding}{'€' * 30_000}</system-out>"))
    assert list(cases_in(tmp_path, document)) == ["Shop::€"]
