import builtins
import io
import os

import pytest

from support.prospects import SOUND, prospect_of, set_up

pytestmark = pytest.mark.covers("REQ-063")

SECRET = "def hidden_marker(): return 'sesame-4711'\n"


@pytest.fixture
def secrets(shop, tmp_path):
    (tmp_path / "outside.py").write_text(SECRET, encoding="utf-8")
    (shop.path / "src/link.py").symlink_to(tmp_path / "outside.py")
    (shop.path / "src/out").symlink_to(tmp_path)
    shop.write({".env": SECRET, "src/secrets.py": SECRET, "src/deploy.key": SECRET})
    shop.git("add", "-A")
    shop.commit("Add what must not be read")
    return shop


@pytest.mark.parametrize("flags", [[], ["--at", "HEAD"]])
@pytest.mark.parametrize(
    "path",
    [
        ".env",
        "src/secrets.py",
        "src/deploy.key",
        "../outside.py",
        "src/link.py",
        "src/out/outside.py",
    ],
)
def test_nothing_is_read_from_a_credential_or_from_outside(secrets, monkeypatch, path, flags):
    opened, real = [], io.open

    def spy(file, *args, **options):
        opened.append(os.path.realpath(file) if isinstance(file, str | os.PathLike) else "")
        return real(file, *args, **options)

    monkeypatch.setattr(io, "open", spy)
    monkeypatch.setattr(builtins, "open", spy)
    record = prospect_of(secrets, f"Update `hidden_marker` in `{path}`.", flags=flags)
    assert any(name.endswith("plan.md") for name in opened)
    assert os.path.realpath(secrets.path / path) not in opened
    # Had git searched the file, the name would have been found.
    assert not any("is defined" in finding.text for finding in record.steps[0].evidence)
    assert record.steps[0].risk != "falsified"


def test_a_path_far_outside_is_named_as_not_looked_at(shop):
    [claim] = prospect_of(shop, "Update `../../elsewhere/notes.txt`.").claims
    assert "not looked at, being outside the repository" in claim.text


def test_nothing_from_a_plan_is_run(shop):
    steps = [
        "Run `touch made-1`.",
        "Update `src/$(touch made-2).py` and `--open-files-in-pager=touch`.",
        f"{SOUND}\n```bash\ntouch made-3\n```",
    ]
    assert len(prospect_of(shop, *steps).steps) == 3
    assert shop.git("status", "--porcelain") == "?? plan.md"


def test_a_plan_that_links_out_of_the_repository_is_refused(secrets):
    outcome = secrets.run("prospect", "src/link.py")
    assert (outcome.code, "leads out of the repository" in outcome.err) == (65, True)


@pytest.mark.covers("REQ-008", "REQ-010")
@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\x89PNG\0\0\0\x01\x02", "binary"), (b"x" * 2000, "limits.document_bytes")],
)
def test_a_file_that_is_no_plan_gets_a_clear_error(shop, content, cause):
    set_up(shop, limits={"document_bytes": 1000})
    shop.write({"plan.md": content})
    outcome = shop.run("prospect", "plan.md")
    assert outcome.code == 65
    assert outcome.err.startswith("error: plan.md: ")
    assert cause in outcome.err


def test_the_address_of_a_page_is_not_named_as_a_file_outside(shop):
    step = prospect_of(shop, "Update `src/shop/cart.py` to serve `/openapi.json`.").steps[0]
    assert [finding.result for finding in step.evidence] == ["upgraded", "upgraded"]
    assert [file.path for file in step.files] == ["src/shop/cart.py"]


def test_a_path_may_be_written_from_the_root_of_the_repository(shop):
    step = prospect_of(shop, "Update `/src/shop/cart.py` and `/srv/shop/cart.py`.").steps[0]
    assert [(file.path, file.exists) for file in step.files] == [
        ("src/shop/cart.py", True),
        ("/srv/shop/cart.py", None),
    ]
