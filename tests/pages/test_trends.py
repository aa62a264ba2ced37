import re

from support.project import junit

SUITE = {f"test_{n}": "pass" if n % 2 else "skip: needs a GPU" for n in range(20)}


def table(repo, title):
    """The cells of a chart's table, less the first column."""
    text = (repo.archive / "trends" / "index.md").read_text("utf-8")
    lines = text.partition(title)[2].partition("<!-- end")[0].splitlines()
    return [re.split(r" *\| *", line)[2:-1] for line in lines if line.startswith("| [")]


def reckon(repo, day, cases):
    repo.commit("Work", {"shop.py": f"day = {day}\n"})
    repo.write({"junit.xml": junit(cases)})
    repo.run("reckon", on=f"2026-05-{day:02}")


def test_a_run_of_one_test_is_no_jump(repo):
    for day, cases in enumerate([SUITE, {"test_1": "pass"}, SUITE, {"test_1": "pass"}], 1):
        reckon(repo, day, cases)
    rows = table(repo, "The denominators")
    assert [row[0] for row in rows][::2] == ["50.0%", "50.0%"]
    assert [(row[0], bool(row[-1])) for row in rows][1::2] == [("\u2013", True)] * 2


def test_a_suite_that_stays_smaller_is_drawn_again(repo):
    passes = dict.fromkeys(SUITE, "pass")
    for day, cases in enumerate([passes, *[{"test_1": "pass"}] * 6], 1):
        reckon(repo, day, cases)
    assert [table(repo, "The denominators")[n][0] for n in (1, -1)] == ["100.0%", "100.0%"]


def test_an_older_branch_takes_no_commits_away_even_once_it_is_merged(project):
    for number in range(40):
        project.commit("More work", date=f"2026-05-{number // 10 + 1:02}")
    project.run("reflect", on="2026-05-10")
    project.git("switch", "-qc", "old", "HEAD~9")
    project.commit("Backport", date="2026-05-11")
    project.run("reflect", on="2026-05-11")
    project.git("switch", "-q", "main")
    project.git("merge", "-q", "--no-edit", "old")
    project.run("reflect", on="2026-05-12")
    assert [row[0] for row in table(project, "Change in the counts")] == ["2"]


def test_tests_and_promises_have_a_chart_each(project):
    project.run("reckon")
    assert sum(map(int, table(project, "Tests in each class")[0][:-1])) == 5
    assert table(project, "Promises in each class") == [["1", "1", ""]]
