"""Reads what the runners themselves write."""

import os
import subprocess
import sys

import pytest

from support import needs
from support.inputs import gathered, statuses

pytestmark = [pytest.mark.covers("REQ-040"), pytest.mark.slow]

PYTEST = {
    "pytest.ini": "[pytest]\n",
    "tests/test_away.py": "import pytest\npytest.importorskip('nonesuch')\n",
    "tests/gpu/conftest.py": "import pytest\npytest.importorskip('nonesuch')\n",
    "tests/gpu/test_b.py": "def test_b(): pass\n",
    "tests/test_unimportable.py": "import nonesuch\n",
    "tests/test_a.py": """
import pytest
pytestmark = pytest.mark.covers("REQ-1")
tries = []

@pytest.fixture
def database(): raise RuntimeError("no database")
@pytest.fixture
def untidy():
    yield
    raise RuntimeError("left over")

def test_set_up(database): pass
def test_fails_twice(untidy): assert False
@pytest.mark.flaky(reruns=2)
def test_flaky():
    tries.append(1)
    assert len(tries) == 2
@pytest.mark.flaky(reruns=2)
def test_hopeless(): assert False
@pytest.mark.xfail(reason="a bug")
def test_expected(): assert False
@pytest.mark.xfail(run=False)
def test_not_run(): pass

class TestB:
    @pytest.mark.covers("REQ-2", ["ENG-3", 4])
    @pytest.mark.skip("needs Redis")
    def test_c(self): pass
    @pytest.mark.parametrize("x", ["a.b"])
    def test_d(self, x): pass
""",
}
JEST = {
    "package.json": "{}",
    "broken.test.js": "require('nonesuch');",
    "cart.test.js": """describe('cart', () => {
  it('adds', () => {}); it('pays', () => { throw Error('no'); }); it.skip('ships', () => {});
});
test('alone', () => {});""",
}
NODE = """const { test, describe, it, before } = require('node:test');
test('away', { skip: 'needs Redis' }, () => {});
test.todo('unwritten');
test('known', { todo: true }, () => { throw Error('no'); });
describe('cart', () => { it('adds', () => {}); it('pays', () => { throw Error('no'); }); });
describe('till', () => { before(() => { throw Error('no till'); }); it('opens', () => {}); });
"""
GO = {
    "go.mod": "module shop\n\ngo 1.21\n",
    "empty/a.go": "package empty\n",
    "broken/a_test.go": 'package broken\nimport "testing"\nfunc TestA(*testing.T) { no() }\n',
    "a_test.go": """package shop
import "testing"
func TestAway(t *testing.T) { t.Log("looking"); t.Skip("needs Redis") }
func TestCart(t *testing.T) {
    t.Run("adds", func(t *testing.T) {})
    t.Run("pays", func(t *testing.T) { t.Fatal("no till") })
}
""",
}


def run(repo, files, *command, **variables):
    repo.write(files)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST_", "NODE_TEST"))}
    return subprocess.run(command, cwd=repo.path, env=inherited | variables, capture_output=True)


@pytest.mark.parametrize(
    "options", [[], ["-n2", "-o", "junit_family=xunit1"]], ids=["plain", "xdist"]
)
def test_pytest(repo, options):
    command = ["-m", "pytest", "--continue-on-collection-errors", "--strict-markers"]
    run(repo, PYTEST, sys.executable, *command, "--junitxml=junit.xml", *options)
    cases = {case.id.removeprefix("tests/"): case for case in gathered(repo.path).cases}
    assert {name: case.status for name, case in cases.items()} == {
        "gpu": "blocked",
        "test_away.py": "blocked",
        "test_unimportable.py": "blocked",
        "test_a.py::test_set_up": "blocked",
        "test_a.py::test_fails_twice": "fail",
        "test_a.py::test_flaky": "flaky",
        "test_a.py::test_hopeless": "fail",
        "test_a.py::test_expected": "known-fail",
        "test_a.py::test_not_run": "open",
        "test_a.py::TestB::test_c": "blocked",
        "test_a.py::TestB::test_d[a.b]": "pass",
    }
    assert cases["test_away.py"].reason.startswith("could not import 'nonesuch'")
    assert cases["test_unimportable.py"].reason == "ModuleNotFoundError: No module named 'nonesuch'"
    assert cases["test_a.py::test_set_up"].reason == "RuntimeError: no database"
    assert cases["test_a.py::TestB::test_c"].cites == ("REQ-2", "ENG-3", "GH-4", "REQ-1")


def test_jest(repo):
    reporter = f"--reporters={needs.node_package('jest-junit')}"
    options = ("REPORT_TEST_SUITE_ERRORS", "ADD_FILE_ATTRIBUTE")
    variables = {f"JEST_JUNIT_{option}": "true" for option in options}
    run(repo, JEST, needs.program("jest"), reporter, "--runInBand", **variables)
    assert statuses(gathered(repo.path)) == {
        "broken.test.js": "blocked",
        "cart.test.js::alone": "pass",
        "cart.test.js::cart adds": "pass",
        "cart.test.js::cart pays": "fail",
        "cart.test.js::cart ships": "blocked",
    }


@pytest.mark.parametrize(("reporter", "stopped"), [("tap", "blocked"), ("junit", "inconclusive")])
def test_node(repo, reporter, stopped):
    command = [needs.program("node"), "--test", f"--test-reporter={reporter}"]
    output = run(repo, {"a.test.js": NODE}, *command).stdout
    inputs = gathered(repo.path, {"reports/node.out": output})
    assert {case.id.removeprefix("a.test.js::"): case.status for case in inputs.cases} == {
        "away": "blocked",
        "unwritten": "unoracled",
        "known": "known-fail",
        "cart::adds": "pass",
        "cart::pays": "fail",
        "till::opens": stopped,
    }


def test_go(repo):
    go = needs.program("go")
    output = run(repo, GO, go, "test", "-json", "-vet=off", "./...", CGO_ENABLED="0").stdout
    inputs = gathered(repo.path, {"go-test.json": output})
    assert {case.id: (case.status, case.reason) for case in inputs.cases} == {
        "shop/broken": ("blocked", "broken/a_test.go:3:26: undefined: no"),
        "shop::TestAway": ("blocked", "needs Redis"),
        "shop::TestCart": ("fail", ""),
        "shop::TestCart/adds": ("pass", ""),
        "shop::TestCart/pays": ("fail", "no till"),
    }
