"""What each language's files say of their tests."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.languages import LANGUAGES
from tallymark.readers.source.parse import (
    NotRead,
    parse_code,
    parse_definitions,
    parse_tests,
    parse_uses,
)


def found(path, text):
    return {"::".join(test.names): test for test in parse_tests(path, text).tests}


def notes(owner):
    return [(it.kind, it.text) for it in owner.annotations]


def skips(tests):
    return {
        name: it.skip and (it.skip.kind, it.skip.reason, it.skip.condition)
        for name, it in tests.items()
    }


def test_each_comment_goes_to_what_it_is_about():
    file = parse_tests(
        "tests/test_a.py",
        '''\
# Feature: cart
"""The module."""
import pytest

# About the helper.
def helper(): ...

# About the group,
# on two lines.
class TestCart:
    # About the test.
    @pytest.mark.req("FR-1", ["FR-2"])
    def test_a(self):
        """The test."""
        helper()  # Inside.
''',
    )
    (test,) = file.tests
    assert notes(file) == [("comment", "Feature: cart"), ("docstring", "The module.")]
    assert notes(test.groups[0]) == [("comment", "About the group,\non two lines.")]
    assert notes(test) == [
        ("comment", "About the test."),
        ("inner-comment", "Inside."),
        ("docstring", "The test."),
        ("tag", "pytest.mark.req"),
        ("string", "FR-1"),
        ("string", "FR-2"),
    ]
    assert (test.id, test.line, test.end_line) == ("tests/test_a.py::TestCart::test_a", 13, 15)


def test_python_skips():
    tests = found(
        "tests/test_a.py",
        """\
needs_db = pytest.mark.skipif(not DB, reason="no database")
@needs_db
def test_alias(): run()
@pytest.mark.xfail(reason="bug 7", strict=True)
def test_xfail(): run()
@pytest.mark.skipif(False, reason="never")
def test_never(): run()
@pytest.mark.parametrize("n", [1])
def test_call(n):
    pytest.skip("later")
def test_branch():
    if WINDOWS:
        pytest.skip("paths")
@pytest.fixture
def test_data(): ...
@unittest.skip("old")
class Old(unittest.TestCase):
    @unittest.skipUnless(NET, "offline")
    def test_both(self): run()
""",
    )
    assert skips(tests) == {
        "test_alias": ("skip", "no database", "not DB"),
        "test_xfail": ("expected-failure", "bug 7", ""),
        "test_never": None,
        "test_call": ("skip", "later", ""),
        "test_branch": ("skip", "paths", "WINDOWS"),
        "Old::test_both": ("skip", "old", ""),
    }


def test_javascript_marks_wrappers_and_titles():
    tests = found(
        "a.spec.tsx",
        """\
const onCi = process.env.CI ? it : it.skip
const story = test.labels({ feature: 'cart' })
test.describe.only('Cart', () => {
  test.beforeEach('signs in', async () => { await go() })
  onCi('é 😀 \\'quoted\\'', () => render(<A />))
  story.spec('AUTH-012')('tied', () => { go() })
  test('browser', async () => { test.skip(isMobile, 'no hover'); await test.step('s', go) })
  test('option', { skip: 'flaky' }, go)
  xit('crossed', go)
  it.todo('later')
  it.each([1])('adds %i', go)
  it(`row ${n}`, go)
})
pattern.test('text')
""",
    )
    assert skips(tests) == {
        "Cart::é 😀 'quoted'": ("skip", "", "not (process.env.CI)"),
        "Cart::tied": None,
        "Cart::browser": ("skip", "no hover", "isMobile"),
        "Cart::option": ("skip", "flaky", ""),
        "Cart::crossed": ("skip", "", ""),
        "Cart::later": ("todo", "", ""),
        "Cart::adds %i": None,
        "Cart::row ${n}": None,
    }
    assert {it.focus_line for it in tests.values()} == {3}
    assert [it.name for it in tests.values() if it.dynamic] == ["adds %i", "row ${n}"]
    assert {("string", "cart"), ("string", "AUTH-012")} <= set(notes(tests["Cart::tied"]))


def test_go_subtests_tables_examples_and_build_tags():
    file = parse_tests(
        "a_test.go",
        """\
//go:build integration

package a

func TestMain(m *testing.M) {}
func Testify() {}
func ExampleSilent() { run() }
func ExampleLoud() {
	// Output:
}
func TestA(t *testing.T) {
	t.Run("one", func(t *testing.T) { t.Skip("later") })
	for _, row := range rows {
		t.Run(row.name, func(t *testing.T) { t.Run("inner", check) })
	}
}
""",
    )
    summary = [(it.names, bool(it.skip), it.parametrised) for it in file.tests]
    assert summary == [
        (("ExampleLoud",), False, False),
        (("TestA",), False, True),
        (("TestA", "one"), True, True),
    ]
    assert "integration" in file.may_not_run


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "ATest.java",
            "class ATest { @Test(enabled = false) void a() { go(); } }",
            ("skip", "", ""),
        ),
        (
            "ATest.java",
            '@Ignore("old") class ATest extends TestCase { public void testA() { go(); } }',
            ("skip", "old", ""),
        ),
        (
            "ATest.java",
            "class ATest { @Test @EnabledOnOs(LINUX) void a() { go(); } }",
            ("skip", "", "EnabledOnOs(LINUX)"),
        ),
        ("ATests.cs", 'class A { [Test, Ignore("old")] void M() => Go(); }', ("skip", "old", "")),
        (
            "ATests.cs",
            'class A { [TestMethod] void M() { Assert.Inconclusive("how"); } }',
            ("skip", "how", ""),
        ),
        (
            "src/a.rs",
            '#[cfg(test)]\nmod tests { #[ignore = "slow"] #[tokio::test] async fn a() { go() } }',
            ("skip", "slow", ""),
        ),
        (
            "a_test.rb",
            "class ATest < Minitest::Test\n  def test_a\n    skip\n  end\nend",
            ("skip", "", ""),
        ),
        (
            "a_spec.rb",
            "describe A do\n  it 'a' do\n    pending 'bug'\n  end\nend",
            ("expected-failure", "bug", ""),
        ),
        ("a_spec.rb", "describe A do\n  it 'a'\nend", ("todo", "", "")),
    ],
)
def test_other_runners_skips(path, text, expected):
    assert list(skips(found(path, text)).values()) == [expected]


@pytest.mark.parametrize(
    ("path", "text", "hollow"),
    [
        ("test_a.py", 'def test_a():\n    """Doc."""\n    ...', True),
        ("test_a.py", "def test_a(self):\n    self.assertEqual(1, 1)\n    print('ok')", True),
        ("test_a.py", "def test_a():\n    return\n    assert go()", True),
        ("test_a.py", "def test_a():\n    import cart", False),
        ("test_a.py", "def test_a(self):\n    self.assertParses('1 + 1')", False),
        ("test_a.py", "def test_a():\n    assert f'{total()}' == '3'", False),
        ("test_a.py", "def test_a(result):\n    assert result", False),
        ("test_a.py", "def test_a(out, ok):\n    assert out == 'x'", False),
        ("a.test.js", "it('a', () => {})", True),
        ("a.test.js", "it('a', () => expect(`${total()}`).toBe('3'))", False),
        ("a.test.js", "it('a', () => { require('./cart') })", False),
        ("a.test.js", "it('a', shared)", False),
        ("ATest.java", "class ATest { @Test(expected = E.class) void a() { } }", False),
        ("a_test.rb", "class ATest < T\n  def test_a\n  end\nend", True),
        ("ATest.kt", "class A {\n@Test fun a() = runTest {\nreturn@runTest\ngo()\n}\n}", True),
        ("ATest.kt", "class A {\n@Test fun a() = runTest {\ngo()\n}\n}", False),
    ],
)
def test_a_hollow_body(path, text, hollow):
    assert [it.hollow for it in found(path, text).values()] == [hollow]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "a.py",
            "N = 1\nclass C:\n    def m(self, p):\n        local = self.f = 1\n",
            "N C C.m C.f",
        ),
        (
            "a.ts",
            "export const f = () => { const local = 1 }\ninterface I { p: string }\nenum E { A }",
            "f I I.p E E.A",
        ),
        (
            "a.go",
            "package a\ntype S struct{ X, Y int }\nfunc (s *S) M() { var local int }\n",
            "S S.X S.Y S.M",
        ),
        ("A.java", "class A { int f; void m() { int local; } }", "A A.f A.m"),
        ("a.kt", "class A(val p: Int) {\n  fun m() {\n    val local = 1\n  }\n}", "A A.p A.m"),
        ("A.cs", "class A { int P { get; set; } void M() { var local = 1; } }", "A A.P A.M"),
        ("a.rs", "struct S { x: i32 }\nimpl T for S { fn m() { let local = 1; } }", "S S.x S.m"),
        ("a.rb", "class A\n  attr_reader :p\n  def m\n    local = 1\n  end\nend", "A A.p A.m"),
    ],
)
def test_definitions(path, text, expected):
    names = [f"{it.parent}.{it.name}".lstrip(".") for it in parse_definitions(path, text)]
    assert names == expected.split()


def test_uses_are_in_code_and_not_where_a_name_is_defined():
    text = "from a import total\n# total\ndef total(): ...\nprint('total')\ncart.total()\n"
    assert [(it.line, it.imported) for it in parse_uses("a.py", text, ["total"])] == [
        (1, True),
        (5, False),
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("it('a', () => { = ) ", "does not parse at line 1"),
        ("it('a', go);" * 2000, "minified"),
        ("it(" + "'a' +\n" * 3000 + "'a', go)", "nested too deeply"),
    ],
    ids=["broken", "minified", "deep"],
)
def test_what_is_not_read_says_why(text, why):
    with pytest.raises(NotRead, match=why):
        parse_tests("a.test.js", text)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@given(data=st.data())
def test_a_damaged_file_is_read_or_passed_over(language, data):
    skipped = language.tests()[0].replace(*language.skipped, 1)
    text = language.holding([skipped, *language.tests()])
    start = data.draw(st.integers(0, len(text)))
    text = (
        text[:start]
        + data.draw(st.text("\\\"'`(){}\n$#@é😀 ", max_size=4))
        + text[start + data.draw(st.integers(0, 30)) :]
    )
    try:
        code = parse_code(language.path, text)
    except NotRead:
        return
    assert all(1 <= it.test.line <= it.test.end_line <= text.count("\n") + 2 for it in code.tests)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.test.ts", "const fs = await real<typeof import('fs')>()\n\nit('a', go)"),
        ("tests/a.rs", '#[test]\n\nfn a() { let want = str![["x"]]; }'),
        ("ATests.cs", "class A : B\n#if NEW\n, C\n#endif\n{ [Fact] void D() { } }"),
    ],
)
def test_sound_code_that_a_grammar_refuses_is_read_in_place(path, text):
    assert [it.line for it in parse_tests(path, text).tests] == [text.count("\n") + 1]


def test_a_call_that_skips_is_found_whatever_else_its_file_says():
    text = "# İİİİİİİİİİİİİİİİİİİİ\nclass ATest < Test::Unit::TestCase\n  def test_a\n"
    tests = found("test/a_test.rb", text + '    omit("slow")\n    assert a\n  end\nend\n')
    assert skips(tests) == {"ATest::test_a": ("skip", "slow", "")}
