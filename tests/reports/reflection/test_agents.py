import pytest

from support.reflecting import (
    add_history,
    assert_reproducible,
    findings,
    reflect,
    reflect_with_page,
    shell,
)

pytestmark = pytest.mark.covers("REQ-020")

CLAUDE = "Co-Authored-By: Claude <noreply@anthropic.com>"


def commit_as(repo, address):
    repo.git("commit", "--allow-empty", "-m", "Work", env={"GIT_AUTHOR_EMAIL": address})


def test_authors_and_trailers_count_once_and_people_and_other_bots_do_not(repo):
    signed = [
        f"One\n\n{CLAUDE}\nCo-authored-by: Cursor <cursoragent@cursor.com>",
        f"Squashed\n\n* A\n\n{CLAUDE}\r\n\n* B",
        "Bare\n\nco-authored-by: Codex NOREPLY@openai.com",
    ]
    unsigned = [
        "Mention noreply@anthropic.com",
        "By a person\n\nCo-authored-by: Claude Monet <claude@example.org>",
        "A longer address\n\nCo-authored-by: X <noreply@anthropic.com.example.org>",
        "Bump\n\nCo-authored-by: dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>",
    ]
    add_history(repo, [("2026-01-05", message) for message in [*signed, *unsigned]])
    commit_as(repo, "198982749+Copilot@users.noreply.github.com")
    commit_as(repo, "someone@anthropic.com")
    record, page = reflect_with_page(repo, on=None)
    assert (record["counts"]["agent_commits"], record["agents"]["floor"]) == (4, True)
    assert record["agents"]["names"] == ["Claude", "Codex", "Copilot", "Cursor"]
    assert "This is a floor" in page
    assert_reproducible(repo, record)


def test_a_setting_adds_addresses(repo):
    site = "plugins:\n- tallymark:\n    agent_addresses: ['*@agents.example.org']\n"
    repo.commit("Start", {"mkdocs.yml": site})
    commit_as(repo, "one@agents.example.org")
    commit_as(repo, "one@agentsxexample.org")
    record = reflect(repo, on=None)
    assert record["counts"]["agent_commits"] == 1
    assert_reproducible(repo, record)


def test_the_finding_sets_the_last_three_months_beside_the_three_before(repo):
    months = [
        (f"2026-0{month}-05", f"Work\n\n{CLAUDE}" if number < month - 1 else "Work")
        for month in range(1, 7)
        for number in range(5)
    ]
    add_history(repo, months)
    record = reflect(repo)
    assert findings(record, "agents") == [
        "Coding agents signed at least 12 of 15 commits (80%) from 2026-04 to 2026-06, "
        "and 3 of 15 commits (20%) from 2026-01 to 2026-03."
    ]
    printed = shell(repo, record["agents"]["reproduce"]["months"]).split()
    assert (
        dict(zip(printed[1::2], map(int, printed[::2]), strict=True)) == record["agents"]["months"]
    )
