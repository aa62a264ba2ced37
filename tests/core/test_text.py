import pytest

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json, parse_yaml
from tallymark.core.text import decode, read_text

TEXT = "café – “one”\ntwo\n"  # noqa: RUF001


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_however_it_was_saved(encoding, ending):
    assert decode((TEXT * 9).replace("\n", ending).encode(encoding), "a.md") == TEXT * 9


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["café", "| `41 B` (1ms 15µs) |", "a × b ± c"])  # noqa: RUF001
def test_short_text_is_not_garbled(text, encoding):
    assert decode(text.encode(encoding), "a.md") == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("Покупатель может платить", "cp1251"), ("カードで支払う", "shift_jis")]
)
def test_another_encoding_is_refused_and_not_garbled(text, encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode(f"## REQ-1: {text}\n".encode(encoding), "a.md")


def test_binary_data_is_refused():
    with pytest.raises(InputError, match=r"a\.md: this is a binary file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a.md")


@pytest.mark.covers("REQ-010")
def test_the_size_limit_names_its_setting(tmp_path):
    (tmp_path / "a.md").write_bytes(b"x" * 11)
    assert len(read_text(tmp_path / "a.md", "a.md", 11)) == 11
    with pytest.raises(InputError, match=r"(?s)a\.md: 11 bytes.*limits\.document_bytes"):
        read_text(tmp_path / "a.md", "a.md", 10)


@pytest.mark.covers("REQ-010")
@pytest.mark.parametrize("parse", [parse_json, parse_yaml])
@pytest.mark.parametrize("depth", [201, 100_000])
def test_deep_nesting_is_refused(parse, depth):
    assert parse("[" * 150 + "]" * 150, "a", 200)
    with pytest.raises(InputError, match=r"limits\.depth"):
        parse("[" * depth + "]" * depth, "a", 200)


@pytest.mark.covers("REQ-010")
def test_yaml_aliases_cannot_multiply():
    levels = [f"n{n + 1}: &n{n + 1} [{', '.join([f'*n{n}'] * 9)}]" for n in range(12)]
    with pytest.raises(InputError, match="aliases"):
        parse_yaml("\n".join(["n0: &n0 [x]", *levels]), "a.yml", 200)


@pytest.mark.parametrize(
    ("parse", "text"), [(parse_json, "[\n1,\n?]"), (parse_yaml, "a:\n b: 1\n- c")]
)
def test_a_syntax_error_names_its_line(parse, text):
    with pytest.raises(InputError, match="a:3: not valid"):
        parse(text, "a", 200)
