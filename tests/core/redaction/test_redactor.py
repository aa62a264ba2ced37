import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallymark.core.redaction.redactor import Redactor, redact
from tallymark.core.redaction.scrubber import holds_secret, redacted_record, scrub

pytestmark = pytest.mark.covers("REQ-007")


def dummy(length):
    """Built here, so that no scanner takes this file for a leak."""
    return ("Dummy7x" * 30)[:length]


TOKENS = [
    f"ghp_{dummy(36)}",
    f"github_pat_11{dummy(20)}_{dummy(59)}",
    f"glpat-{dummy(20)}",
    f"glagent-{dummy(50)}",
    f"GR1348941{dummy(20)}",
    f"sq0csp-{dummy(43)}",
    f"123456789:{dummy(35)}",
    f"sk-a_b{dummy(20)}T3BlbkFJ{dummy(20)}",
    f"ASIA{dummy(16).upper()}",
    f"AKIA{dummy(16).upper()}",
    f"sk_live_{dummy(24)}",
    f"xoxb-0000-1111-{dummy(24)}",
    f"sk-ant-api03-{dummy(90)}",
    f"sk-proj-{dummy(80)}",
    f"AIza{dummy(35)}",
    f"npm_{dummy(36)}",
    f"lin_api_{dummy(40)}",
    f"ATATT3{dummy(60)}=0A1B",
    f"pypi-AgEIcHlwaS5vcmc{dummy(80)}",
    f"SG.{dummy(22)}.{dummy(43)}",
    f"eyJ{dummy(17)}.eyJ{dummy(20)}.{dummy(43)}",
]
LABELLED = [
    ("host=db user=app password={} port=5432", "swordfish"),
    ("Server=db;Password={};Pooling=true", "two words"),
    ("Driver=x;PWD={};", "{a;b1}"),
    ("{{'password': '{}'}}", "swordfish"),
    ('{{\\"client_secret\\": \\"{}\\"}}', dummy(20)),
    ("password: {}.", "hunter2"),
    ("AWS_SECRET_ACCESS_KEY={}", f"{dummy(20)}/{dummy(19)}"),
    ("AccountName=a;AccountKey={};", f"{dummy(40)}=="),
    ("https://example.org/v1?a=1&api_key={}&b=2", "abcdefghij"),
    ("https://example.org/a?X-Amz-Signature={}", "0f" * 32),
    ("postgres://app:{}@db/app", "a/b#c"),
    ("redis://:{}@cache", "swordfish"),
    ("app:{}@tcp(db:3306)/shop", "swordfish"),
    ("Authorization: Basic {}", "ZHVtbXk6ZHVtbXk="),
    ("{{'Authorization': 'Token {}'}}", "0f" * 20),
    ("map[X-Api-Key:[{}]]", dummy(14)),
    ("sent Bearer {} to it", dummy(14)),
    ("Cookie: {}", f"theme=dark; session={dummy(20)}"),
    ("curl -s -u app:{} https://example.org", "swordfish"),
    ("mysql --password {} shop", "hunter2"),
    ("İ test_login[password={}]", "hunter2"),
]
ORDINARY = [
    "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    "550e8400-e29b-41d4-a716-446655440000",
    "Shop, Version=1.0.0.0, PublicKeyToken=b03f5f7f11d50a3a",
    "tests/test_password.py::test_token::test_secret_key[api_key=None]",
    "PasswordResetTokenTests.ExpiredTokenIsRefusedAfter24Hours",
    "TestAuth/password:_too_short",
    "rejects a Bearer token that has expired",
    "Unexpected token: END_OF_FILE",
    "Password: must be 8 characters",
    "login(password=user.password, token=os.environ['T'])",
    "password=$DB_PASSWORD token=<your-token> secret=**** PWD=/srv/app",
    "http://localhost:3000/users/@ada?key=name&code=404",
    "task-0123456789abcdef0123456789abcdef npm_config_registry sk-learn",
]


def unmarked(text):
    return re.sub(r"redacted_[0-9a-f]*", "#", text)


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:7])
def test_a_token_is_known_by_its_shape(token):
    assert unmarked(redact(f"refused '{token}', sorry")) == "refused '#', sorry"


@pytest.mark.parametrize(("frame", "secret"), LABELLED, ids=range(len(LABELLED)))
def test_a_value_is_known_by_its_label(frame, secret):
    assert unmarked(redact(frame.format(secret))) == frame.format("#")


@pytest.mark.parametrize("text", ORDINARY)
def test_hashes_ids_names_and_stand_ins_survive(text):
    assert redact(text) == text


@pytest.mark.parametrize("newline", ["\n", "\\n", " "])
def test_a_private_key_goes_and_the_lines_after_it_keep_their_numbers(newline):
    begin, end = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))
    text = newline.join([begin, dummy(64), dummy(64), "Dummy==", end, "after"])
    clean = redact(text)
    assert "Dummy" not in clean + redact(text[:70])
    assert (clean.count("\n"), clean[-5:]) == (text.count("\n"), "after")
    assert redact(clean) == clean


@pytest.mark.parametrize("name", ["DEPLOY_TOKEN", "PGPASSWORD", "STRIPE_KEY", "my_secret"])
def test_a_secret_variable_is_redacted_however_it_is_spelled(name, monkeypatch):
    monkeypatch.setenv(name, "open/sesame 0123456789abc")
    text = "open/sesame 0123456789abc, open%2Fsesame%200123456789abc, 'open/sesam...456789abc'"
    assert unmarked(redact(text)) == "#, #, '#...#'"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DB_PASSWORD", "checkout"),
        ("DB_PASSWORD", "test_password"),
        ("TOKEN_FILE", "config/token.txt"),
        ("TOKENIZERS_MODEL", "bert-base-2"),
        ("GITHUB_SHA", "3f786850e387550f"),
    ],
)
def test_other_variables_rename_nothing(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    assert redact(f"tests/{value}") == f"tests/{value}"


def test_two_secrets_stay_two_names_and_a_short_one_shows_little_of_its_hash():
    assert redact(f"test[{TOKENS[0]}]") != redact(f"test[{TOKENS[0]}0]")
    assert re.fullmatch("password=redacted_.", redact("password=hunter2"))


@given(st.lists(st.sampled_from([*TOKENS, *ORDINARY, *(f.format(s) for f, s in LABELLED)])))
def test_a_document_is_redacted_as_its_texts_are_and_only_once(texts):
    texts = [*texts, "\n".join(texts), " ".join(texts)]
    clean = Redactor().json(json.dumps(texts, indent=1))
    assert json.loads(clean) == [redact(text) for text in texts]
    assert not holds_secret(clean.encode())
    assert not holds_secret(json.dumps([scrub(text) for text in texts], indent=1).encode())


@pytest.mark.parametrize("frame", [b'{\n "reason": "no\\n%s"\n}', b'\xff "\\q" %s'])
def test_a_record_with_a_secret_is_known_even_when_damaged(frame):
    data = frame % TOKENS[0].encode()
    assert holds_secret(data)
    assert b"Dummy" not in redacted_record(data)
    assert not holds_secret(frame % b"reason")
