"""Each limit refuses under a cap on memory and on processor time, and names its setting."""

import subprocess
import sys

import pytest

resource = pytest.importorskip("resource", reason="needs POSIX resource limits")

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-010")]

RESULTS = ["reckon", "--results", "input"]
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(
    ("command", "text", "size", "words"),
    [
        pytest.param(RESULTS, "<testsuite>", 1_000_000_001, "limits.result_bytes", id="results"),
        pytest.param(
            ["prospect", "file", "input"], "# A", 5_000_001, "limits.document_bytes", id="plan"
        ),
        pytest.param(
            ["reckon", "--requirements", "input"],
            "# A",
            10**10,
            "limits.document_bytes",
            id="requirements",
        ),
        pytest.param(["reckon", "--waivers", "input"], "[" * 500_000, 0, "limits.depth", id="yaml"),
        pytest.param(RESULTS, "<testsuite>" * 1_000_000, 0, "limits.depth", id="xml"),
        pytest.param(
            RESULTS, '{"results": {"tests": ' + "[" * 1_000_000, 0, "limits.depth", id="json"
        ),
        pytest.param(
            ["prospect", "file", "input"],
            "- [ ] Edit `a.py`\n" * 2001,
            0,
            "limits.plan_steps",
            id="steps",
        ),
        pytest.param(
            RESULTS,
            f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><testsuite name="&e10;"/>',
            0,
            "entit",
            id="entities",
        ),
    ],
)
def test_a_limit_refuses_at_once(repo, command, text, size, words):
    with (repo.path / "input").open("wb") as file:
        file.write(text.encode())
        if size:
            file.truncate(size)
    done = subprocess.run(
        [sys.executable, "-m", "tallymark", *command],
        cwd=repo.path,
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 65, done.stderr
    assert "input" in done.stderr
    assert words in done.stderr
    assert not repo.archive.exists()
