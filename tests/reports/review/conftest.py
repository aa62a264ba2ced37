import pytest


@pytest.fixture
def review(repo):
    """Writes the files, reviews them, and gives each finding's kind and whether it blocks."""

    def run(files, *flags):
        repo.write(files)
        outcome = repo.run("review", "--json", *flags)
        run.record = outcome.json
        run.findings = run.record["findings"]
        assert outcome.code == (10 if any(it["blocks"] for it in run.findings) else 0)
        return [(it["kind"], it["blocks"]) for it in run.findings]

    return run
