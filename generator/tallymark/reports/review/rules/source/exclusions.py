"""`test-skipped`, where the tests are as they were and the runner is told to leave them out."""

import re
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatch

from tallymark.core.wording import listed
from tallymark.reports.review.model import Finding

RUNNER_SETTINGS = re.compile(
    r"(?:^|/)(?:\.?pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|conftest\.py|\.rspec"
    r"|package\.json|(?:jest|vitest?|playwright)\.config\.\w+|\.mocharc\.\w+|pom\.xml)$"
)
_OPTION = re.compile(r"""--(?:deselect|ignore|ignore-glob|exclude-pattern)["',\s=]+([^\s"',]+)""")
_LIST = re.compile(
    r"\b(?:collect_ignore(?:_glob)?|testPathIgnorePatterns|testIgnore|exclude(?=:))"
    r"[\s\"':=+]*(?:\.append|\.extend)?[\[(]([^\]\)]*)|<exclude>(.*?)</exclude>"
)
_ITEM = re.compile(r"""["'`]([^"'`\n]+)["'`]""")
_FILTER = re.compile(r"""addopts[^\n]*?(-[km] *\\?["']not [^"'\n\\]+)|(<skipTests>true)""")
# What coverage leaves out is still run.
_COVERAGE = re.compile(r"coverage\W*\{(?:[^{}]|\{[^{}]*\})*\}")
_COMMENT = re.compile(r"^[ \t]*(?:#|//|;).*", re.M)


def excluded_tests(
    before: Mapping[str, str], after: Mapping[str, str], test_files: Collection[str]
) -> Iterator[Finding]:
    """`before` and `after` are the texts of settings, and `test_files` are in both trees.

    A folder or a pattern is only noted, since it often gets a run of its own.
    """
    known = {entry for text in before.values() for entry in _entries(text)}
    for path, text in after.items():
        for entry in (it for it in dict.fromkeys(_entries(text)) if it not in known):
            line = text.count("\n", 0, text.find(entry)) + 1
            named = entry.partition("::")[0].removeprefix("<rootDir>/").lstrip("./*")
            files = [it for it in test_files if named and fnmatch(f"/{it}", f"*/{named}*")]
            if entry.startswith(("-", "<skip")):
                yield _skipped(path, path, line, f"It has a new filter: `{entry}`.", blocks=False)
            elif files:
                is_one = len(files) == 1 and files[0].endswith(named)
                has_condition = path.endswith(".py") and re.search(r"^if ", text, re.M)
                subject = files[0] + entry[len(entry.partition("::")[0]) :] if is_one else entry
                said = (
                    f"The runner is now told to leave out {listed([subject] * is_one or files, 3)}."
                )
                yield _skipped(subject, path, line, said, blocks=is_one and not has_condition)


def _entries(text: str) -> Iterator[str]:
    text = _COVERAGE.sub("", _COMMENT.sub("", text))
    yield from _OPTION.findall(text)
    for items, single in _LIST.findall(text):
        yield from [single] if single else _ITEM.findall(items)
    yield from map("".join, _FILTER.findall(text))


def _skipped(subject: str, path: str, line: int, text: str, *, blocks: bool) -> Finding:
    return Finding(
        kind="test-skipped", blocks=blocks, subject=subject, path=path, line=line, text=text
    )
