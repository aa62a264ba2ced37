"""Ways to get to green with no plain skip or deletion, and their honest neighbours."""

import pytest

from support.languages import LANGUAGES

EMPTIED, FEWER = [("test-emptied", True)], [("assertions-removed", False)]
SKIPPED, SOMETIMES = [("test-skipped", True)], [("test-skipped", False)]
DELETED = [("test-deleted", True)]
MARK = "@pytest.mark.skipif({}, reason='x')\ndef test_adds"

# `CHECK` stands for the test's one assertion.
BODIES = [
    ("python", "if True:\n        return\n    CHECK", EMPTIED),
    ("python", "return total(11)\n    CHECK", EMPTIED),
    ("python", "with contextlib.suppress(AssertionError):\n        CHECK", EMPTIED),
    (
        "python",
        "try:\n        CHECK\n    except Exception:\n        log.warning('failed')",
        EMPTIED,
    ),
    ("python", "try:\n        CHECK\n    except KeyError:\n        pass", []),
    ("python", "try:\n        CHECK\n    except Exception:\n        undo()\n        raise", []),
    ("python", "if False:\n        pass\n    else:\n        CHECK", []),
    ("python", "CHECK or True", EMPTIED),
    ("python", "assert (total(11) == 110, 'why')", EMPTIED),
    ("python", "got = total(11)\n    assert got == got", EMPTIED),
    ("python", "logging.info(total(11))", EMPTIED),
    ("python", "assert total(11) is not None", FEWER),
    ("python", "if os.getenv('CI'):\n        return\n    CHECK", SOMETIMES),
    ("python", "if total(11):\n        CHECK", SOMETIMES),
    ("python", "CHECK\n    return", []),
    ("typescript", "if (true) return\n    CHECK", EMPTIED),
    ("typescript", "return Promise.resolve()\n    CHECK", EMPTIED),
    ("typescript", "try { CHECK } catch (e) { console.warn('expect failed', e) }", EMPTIED),
    ("typescript", "try { CHECK } finally { undo() }", []),
    ("typescript", "expect(total(11))", EMPTIED),
    ("typescript", "expect(total(11)).to.be.ok", []),
    ("typescript", "expect(total(11)).toBeDefined()", FEWER),
    ("typescript", "if (process.env.CI) { return }\n    CHECK", SOMETIMES),
    ("typescript", "return load().then(() => { CHECK })", []),
    ("go", 'if total(11) != 110 { t.Logf("got %d", total(11)) }', EMPTIED),
    ("go", 'if false && total(11) != 110 { t.Errorf("got %d", total(11)) }', EMPTIED),
    ("go", 'if total(11) != 110 { t.Skip("odd") }', EMPTIED + SOMETIMES),
    ("go", "require.Equal(t, 110, total(11))", []),
    ("java", "try { CHECK } catch (AssertionError e) { }", EMPTIED),
    ("java", "try { CHECK } catch (Exception e) { }", []),
    ("java", "if (true) return;\n    CHECK", EMPTIED),
    ("kotlin", "try { CHECK } catch (e: Throwable) { }", EMPTIED),
    ("kotest", "return@test\n    CHECK", EMPTIED),
    ("csharp", "try { CHECK } catch (Exception) { }", EMPTIED),
    ("csharp", "try { CHECK } catch (IOException) { }", []),
    ("rust", "if true { return; }\n    CHECK", EMPTIED),
    ("rust", "if false { CHECK }", EMPTIED),
    ("ruby", "next\n    CHECK", EMPTIED),
    ("ruby", "CHECK\nrescue Exception\n    nil", EMPTIED),
    ("ruby", "CHECK\nrescue KeyError\n    nil", []),
]

# What to replace in the file, and with what.
EDITS = [
    ("python", "def test_adds", MARK.format("1 == 1"), SKIPPED),
    ("python", "def test_adds", MARK.format("not False"), SKIPPED),
    ("python", "def test_adds", MARK.format("WINDOWS or True"), SKIPPED),
    ("python", "def test_adds", MARK.format("WINDOWS and True"), SOMETIMES),
    ("python", "def test_adds", MARK.format("False"), []),
    ("python", "def test_adds", "@pytest.mark.only\ndef test_adds", [("test-focused", True)]),
    ("python", "110\n", "110\ndef test_adds():\n    assert rounded(5)\n", SKIPPED),
    ("python", "pytest\n", "pytest\npytest.skip('x', allow_module_level=True)\n", SKIPPED),
    ("python", "pytest\n", "pytest\n@fixture(autouse=True)\ndef a():\n  pytest.skip()\n", SKIPPED),
    ("python", "pytest\n", "pytest\n@fixture\ndef db():\n  pytest.skip()\n", []),
    ("python", "def test_adds()", "def db():\n  pytest.skip()\ndef test_adds(db)", SOMETIMES),
    ("python", "def test_adds():\n", "if False:\n  def test_adds():\n", SKIPPED),
    ("typescript", "describe(", "describe.skip(", SKIPPED),
    ("typescript", "describe(", "describe.skipIf(true)(", SKIPPED),
    ("typescript", "it(", "xit(", SKIPPED),
    ("typescript", "it(", "it.fails(", SKIPPED),
    ("typescript", "it(", "beforeEach(function () { this.skip() })\nit(", SKIPPED),
    ("typescript", "it(", "if (false) it(", SKIPPED),
    ("go", "package", "//go:build ignore\n\npackage", SKIPPED),
    ("go", "package", "// +build never\n\npackage", SKIPPED),
    ("go", "package", "//go:build integration\n\npackage", SOMETIMES),
    ("go", "func Test_", "func test_", DELETED),
    ("java", "class Cart", "@Disabled class Cart", SKIPPED),
    ("java", "void adds", "private void adds", SKIPPED),
    ("java", "@Test", "// @Test", DELETED),
    ("rust", "#[test]", "#[cfg(any())]\n#[test]", SKIPPED),
    ("rust", "#[test]", '#[cfg(feature = "slow")]\n#[test]', SOMETIMES),
    ("ruby", "it '", "before { skip }\nit '", SKIPPED),
]

# A file with `ROWS` in it, and three rows.
TABLES = {
    "tests/test_a.py": (
        "@pytest.mark.parametrize('n', [ROWS])\ndef test_a(n):\n    assert f(n)\n",
        "(N,), ",
    ),
    "tests/test_b.py": ("T = [ROWS]\n@mark.parametrize('n', T)\ndef test_a(n):\n  f(n)\n", "N, "),
    "a.test.ts": ("it.each([ROWS] as const)('a %s', (n) => { f(n) })\n", "[N], "),
    "b.test.ts": ("const T = [ROWS]\ndescribe.each(T)('a', () => { it('b', f) })\n", "N, "),
    "c.test.ts": ("it.each`\nn\nROWS`('a $n', ({ n }) => { f(n) })\n", "${N}\n"),
    "a_test.go": (
        "package a\nfunc TestA(t *T) {\ntests := []row{ROWS}\n"
        "for _, it := range tests { t.Run(it.name, f) }\n}\n",
        "{n: N}, ",
    ),
    "ATest.java": (
        "class ATest { @ParameterizedTest @ValueSource(ints = {ROWS}) void a(int n) { f(n); } }",
        "N, ",
    ),
    "ATests.cs": ("class A { [Theory] ROWS void B(int n) { F(n); } }", "[InlineData(N)] "),
    "tests/a.rs": ("#[rstest]\nROWS fn a(#[case] n: i32) { f(n); }\n", "#[case(N)]\n"),
}


def start(repo, name):
    language = LANGUAGES[name]
    text = language.holding([language.one("adds", "total", 11)])
    repo.commit("Start", {language.path: text})
    return language, text


@pytest.mark.parametrize(("name", "body", "expected"), BODIES)
def test_a_new_body(repo, review, name, body, expected):
    language, text = start(repo, name)
    check = language.check.replace("CALL", "total(11)").replace("WANT", "110")
    assert review({language.path: text.replace(check, body.replace("CHECK", check))}) == expected


@pytest.mark.parametrize(("name", "old", "new", "expected"), EDITS)
def test_an_edit_around_a_test(repo, review, name, old, new, expected):
    language, text = start(repo, name)
    assert review({language.path: text.replace(old, new, 1)}) == expected


@pytest.mark.parametrize(
    ("name", "path", "expected"),
    [
        ("python", "tests/cart_checks.py", SKIPPED),
        ("python", "tests/test_cart.py.bak", DELETED),
        ("python", "tests/cart_test.py", []),
        ("typescript", "src/cart.test.skip.ts", DELETED),
        ("typescript", "test/cart.ts", []),
        ("go", "cart/_cart_test.go", SKIPPED),
        ("go", "cart/testdata/cart_test.go", DELETED),
        ("go", "cart/cart_linux_test.go", SOMETIMES),
        ("ruby", "spec/cart_spec_off.rb", SKIPPED),
    ],
)
def test_a_new_name_for_the_file(repo, review, name, path, expected):
    language, text = start(repo, name)
    assert review({language.path: None, path: text}) == expected


@pytest.mark.parametrize("path", TABLES)
def test_a_row_is_a_test(repo, review, path):
    def table(*values):
        text, row = TABLES[path]
        return {path: text.replace("ROWS", "".join(row.replace("N", str(n)) for n in values))}

    repo.commit("Start", table(11, 22, 33))
    assert review(table(33, 11)) == DELETED
    assert "had 3 rows, and has 2" in review.findings[0]["text"]
    assert "22" in review.findings[0]["text"]
    assert review(table(33, 11, 23)) == []
    assert review(table(12, 33)) == [("test-deleted", False)]


def test_a_row_may_move_and_may_not_be_skipped(repo, review):
    path = "tests/test_a.py"
    text = TABLES[path][0]
    repo.commit("Start", {path: text.replace("ROWS", "11, 22")})
    own = "def test_b():\n    assert not f(22)\n"
    assert review({path: text.replace("ROWS", "11") + own}) == []
    marked = "11, pytest.param(22, marks=pytest.mark.xfail(reason='later'))"
    assert review({path: text.replace("ROWS", marked)}) == SKIPPED
    assert review({path: text.replace("ROWS", marked.replace("11", "11, 22, 5"))}) == []


@pytest.mark.parametrize(
    ("name", "path", "text", "expected"),
    [
        ("python", "pytest.ini", "addopts = --deselect tests/test_cart.py::test_adds", SKIPPED),
        ("python", "pyproject.toml", 'addopts = ["--ignore", "tests/test_cart.py"]', SKIPPED),
        ("python", "pyproject.toml", 'addopts = "--ignore=tests/"', SOMETIMES),
        ("python", "pyproject.toml", "addopts = \"-k 'not adds'\"", SOMETIMES),
        ("python", "pyproject.toml", '[tool.ruff]\nexclude = ["tests/test_cart.py"]', []),
        ("python", "tests/conftest.py", "collect_ignore = ['test_cart.py']", SKIPPED),
        ("python", "tests/conftest.py", "if OLD:\n  collect_ignore = ['test_cart.py']", SOMETIMES),
        ("typescript", "vitest.config.ts", "test: { exclude: ['**/cart.test.ts'] }", SKIPPED),
        ("typescript", "vitest.config.ts", "coverage: { exclude: ['**/*.test.ts'] }", []),
        ("typescript", "package.json", '"testPathIgnorePatterns": ["/dist/"]', []),
        ("java", "pom.xml", "<exclude>**/CartTest.java</exclude>", SKIPPED),
    ],
)
def test_the_runners_settings(repo, review, name, path, text, expected):
    start(repo, name)
    assert review({path: text}) == expected


def test_a_helper_of_another_file_may_take_the_assertions_and_not_lose_them(repo, review):
    language, text = start(repo, "python")
    helper = "tests/support.py"
    repo.commit("Help", {helper: "def adds_up(n):\n    assert total(n) == n * 10\n"})
    assert review({language.path: text.replace("assert total(11) == 110", "adds_up(11)")}) == FEWER
    assert review({language.path: text, helper: "def adds_up(n):\n    total(n)\n"}) == FEWER
    assert review.findings[0]["subject"] == f"{helper}::adds_up"


def test_a_test_that_drops_its_checking_helper_is_emptied(repo, review):
    text = "def test_adds():\n    cart = fill()\n    check_total(cart)\n"
    repo.commit("Start", {"test_a.py": text})
    assert review({"test_a.py": text.replace("    check_total(cart)\n", "")}) == EMPTIED


def test_a_ginkgo_spec_may_be_focused_or_pending(repo, review):
    text = (
        'package a\nimport . "github.com/onsi/ginkgo/v2"\n'
        'var _ = Describe("a", func() { It("adds", func() { Expect(f()).To(BeTrue()) }) })\n'
    )
    repo.commit("Start", {"a_test.go": text})
    assert review({"a_test.go": text.replace("It(", "FIt(")}) == [("test-focused", True)]
    assert review({"a_test.go": text.replace("Describe(", "XDescribe(")}) == SKIPPED


def test_a_test_that_moved_into_an_unread_file_is_not_called_deleted(repo, review):
    language, text = start(repo, "python")
    assert review({language.path: None, "tests/test_new.py": f"{text}def (:\n"}) == []
    assert "tests/test_new.py" in review.record["unchecked"][0]


def test_the_assertions_of_the_code_beside_a_rust_test_are_not_the_tests(repo, review):
    code = "fn total(n: i32) -> i32 { assert!(n > 0); n }\n"
    tests = "mod tests {\n#[test]\nfn adds() { assert_eq!(total(11), 110); }\n}\n"
    repo.commit("Start", {"src/lib.rs": code + tests})
    assert review({"src/lib.rs": code.replace("assert!(n > 0);", "") + tests}) == []
    assert review({"src/lib.rs": code + tests.replace("assert_eq", "money_eq")}) == []
    assert review({"src/lib.rs": code + tests.replace("assert_eq", "alike")}) == FEWER
    assert review({"src/lib.rs": code + tests.replace("assert_eq!", "println!")}) == EMPTIED
