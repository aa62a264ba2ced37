"""Tells which test runners a project uses, and how each writes results that can be read."""

import re
import shlex
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from tallymark.core.errors import InputError
from tallymark.evidence.inputs import Runner
from tallymark.git.tree import Tree

_JS = (".js", ".jsx", ".cjs", ".mjs", ".ts", ".tsx", ".cts", ".mts")
_JVM = (".java", ".kt", ".scala")
_LARGEST_MANIFEST = 1_000_000
_MOST_RUNNERS = 8


class _Sign(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    manifest: str
    """A pattern for the file that marks a package. Empty where the root needs none."""
    mention: str
    """A pattern that the manifest must hold."""
    command: str


def _npm(name: str, mention: str, command: str) -> _Sign:
    return _Sign(name, _JS, r"package\.json", mention, command)


_SIGNS = (
    _Sign("pytest", (".py",), "", "", "pytest --junitxml=junit.xml"),
    _npm("Vitest", r'"vitest[" ]', "npx vitest run --reporter=junit --outputFile=vitest-junit.xml"),
    _npm("Jest", r'"jest[" ]', "npx jest --json --outputFile=jest-results.json"),
    _npm("Mocha", r'"mocha[" ]', "npx mocha --reporter json -O output=mocha-results.json"),
    _npm("AVA", r'"ava[" ]', "npx ava --tap > ava.tap"),
    _npm(
        "Playwright",
        r'"@playwright/test"',
        "PLAYWRIGHT_JUNIT_OUTPUT_NAME=playwright-junit.xml npx playwright test --reporter=junit",
    ),
    _npm(
        "node --test",
        r"\b(?:node|tsx) [^\"\n]{0,200}--test\b",
        "node --test --test-reporter=junit --test-reporter-destination=node-junit.xml",
    ),
    _npm("Bun", r"\bbun test\b", "bun test --reporter=junit --reporter-outfile=bun-junit.xml"),
    _Sign("Deno", _JS, r"deno\.jsonc?", "", "deno test --junit-path=deno-junit.xml"),
    _Sign("go test", (".go",), r"go\.mod", "", "go test -json ./... > go-test.json"),
    _Sign("Maven", _JVM, r"pom\.xml", "", "mvn clean test"),
    _Sign("Gradle", _JVM, "gradlew", "", "./gradlew test"),
    _Sign(
        "dotnet test", (".cs", ".fs"), r".+\.(?:slnx?|[cf]sproj)", "", "dotnet test --logger trx"
    ),
    _Sign(
        "cargo-nextest",
        (".rs",),
        r"Cargo\.toml",
        "",
        "cargo nextest run  # with junit.path set in .config/nextest.toml",
    ),
    _Sign(
        "RSpec",
        ("_spec.rb",),
        r"Gemfile|\.rspec",
        "",
        "bundle exec rspec --format json --out rspec-results.json",
    ),
    _Sign(
        "PHPUnit",
        (".php",),
        r"composer\.json",
        "phpunit",
        "vendor/bin/phpunit --log-junit phpunit-junit.xml",
    ),
)


def find_runners(tree: Tree, test_files: Collection[str]) -> tuple[Runner, ...]:
    return tuple(runner for sign in _SIGNS for runner in _of(sign, tree, test_files))[
        :_MOST_RUNNERS
    ]


def _of(sign: _Sign, tree: Tree, test_files: Collection[str]) -> Iterator[Runner]:
    """One for each outermost package that has such tests."""
    tests = [path for path in test_files if path.endswith(sign.suffixes)]
    holding = {path[: end.end()] for path in tests for end in re.finditer("^|/", path)}
    outer: tuple[str, ...] = ()
    for folder in sorted(_packages(sign, tree, holding)) if tests else ():
        if not folder.startswith(outer):
            outer += (folder,)
            command, mark, note = sign.command.partition("  #")
            if folder:
                command = f"(cd {shlex.quote(f'./{folder}')} && {command})"
            yield Runner(sign.name, command + mark + note, folder, sign.suffixes)


def _packages(sign: _Sign, tree: Tree, folders: Collection[str]) -> Iterator[str]:
    if not sign.manifest:
        yield ""
        return
    manifest = re.compile(sign.manifest)
    for path in tree.files:
        start = path.rfind("/") + 1
        if path[:start] in folders and manifest.fullmatch(path, start):
            with suppress(InputError):
                if not sign.mention or re.search(sign.mention, tree.read(path, _LARGEST_MANIFEST)):
                    yield path[:start]
