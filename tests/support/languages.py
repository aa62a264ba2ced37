"""One small file of tests in each language, and the usual ways to change it."""

from dataclasses import dataclass

# Each test's name, the function that it checks, and two values that set it apart.
TESTS = [("adds", "total", 11, 12), ("refunds", "refund", 21, 22), ("ships", "freight", 31, 32)]


@dataclass(frozen=True)
class Language:
    path: str
    file: str
    test: str
    check: str
    constant: str
    skipped: tuple[str, str]
    """What to replace in a test's text, and with what. So are the next two."""
    conditionally_skipped: tuple[str, str]
    focused: tuple[str, str] | None
    code_path: str
    code_file: str
    function: str

    def one(self, name, function, *values):
        checks = (self.check.replace("CALL", f"{function}({n})") for n in values)
        body = "\n    ".join(
            check.replace("WANT", f"{n}0") for check, n in zip(checks, values, strict=True)
        )
        return self.with_body(name, body)

    def with_body(self, name, body):
        return self.test.replace("NAME", name).replace("BODY", body)

    def tests(self):
        return [self.one(*row) for row in TESTS]

    def holding(self, tests):
        return self.file.replace("TESTS", "\n".join(tests))

    def code(self, functions):
        return self.code_file.replace(
            "CODE", "\n".join(self.function.replace("NAME", it) for it in functions)
        )


LANGUAGES = {
    "python": Language(
        path="tests/test_cart.py",
        file="import pytest\n\nTESTS",
        test="def test_NAME():\n    BODY\n",
        check="assert CALL == WANT",
        constant="assert True",
        skipped=("def ", '@pytest.mark.skip(reason="too slow")\ndef '),
        conditionally_skipped=("def ", '@pytest.mark.skipif(offline, reason="no network")\ndef '),
        focused=None,
        code_path="cart.py",
        code_file="CODE",
        function="def NAME(n):\n    return n\n",
    ),
    "typescript": Language(
        path="src/cart.test.ts",
        file="describe('Cart', () => {\nTESTS})\n",
        test="it('NAME', () => {\n    BODY\n})\n",
        check="expect(CALL).toBe(WANT)",
        constant="expect(true).toBe(true)",
        skipped=("it(", "it.skip("),
        conditionally_skipped=("it(", "it.skipIf(offline)("),
        focused=("it(", "it.only("),
        code_path="src/cart.ts",
        code_file="CODE",
        function="export const NAME = (n: number) => n\n",
    ),
    "go": Language(
        path="cart/cart_test.go",
        file='package cart\n\nimport "testing"\n\nTESTS',
        test="func Test_NAME(t *testing.T) {\n    BODY\n}\n",
        check='if CALL != WANT { t.Errorf("got %d", CALL) }',
        constant='t.Log("fine")',
        skipped=("T) {\n", 'T) {\n    t.Skip("too slow")\n'),
        conditionally_skipped=("T) {\n", 'T) {\n    if offline { t.Skip("no network") }\n'),
        focused=None,
        code_path="cart/cart.go",
        code_file="package cart\n\nCODE",
        function="func NAME(n int) int { return n }\n",
    ),
    "java": Language(
        path="src/test/java/com/example/CartTest.java",
        file="package com.example;\n\nclass CartTest {\nTESTS}\n",
        test="@Test\nvoid NAME() {\n    BODY\n}\n",
        check="assertEquals(WANT, CALL);",
        constant="assertTrue(true);",
        skipped=("@Test", '@Test @Disabled("too slow")'),
        conditionally_skipped=("() {\n", '() {\n    assumeFalse(offline, "no network");\n'),
        focused=None,
        code_path="src/main/java/com/example/Cart.java",
        code_file="class Cart {\nCODE}\n",
        function="static int NAME(int n) { return n; }\n",
    ),
    "kotlin": Language(
        path="src/test/kotlin/CartTest.kt",
        file="package com.example\n\nclass CartTest {\nTESTS}\n",
        test="@Test\nfun `NAME`() {\n    BODY\n}\n",
        check="assertEquals(WANT, CALL)",
        constant="assertTrue(true)",
        skipped=("@Test", '@Test\n@Ignore("too slow")'),
        conditionally_skipped=("() {\n", '() {\n    assumeFalse(offline, "no network")\n'),
        focused=None,
        code_path="src/main/kotlin/Cart.kt",
        code_file="CODE",
        function="fun NAME(n: Int) = n\n",
    ),
    "kotest": Language(
        path="src/test/kotlin/CartSpec.kt",
        file="package com.example\n\nclass CartSpec : FunSpec({\nTESTS})\n",
        test='test("NAME") {\n    BODY\n}\n',
        check="CALL shouldBe WANT",
        constant="1 shouldBe 1",
        skipped=("test(", "xtest("),
        conditionally_skipped=('") {\n', '") {\n    assumeFalse(offline, "no network")\n'),
        focused=('test("', 'test("f:'),
        code_path="src/main/kotlin/Cart.kt",
        code_file="CODE",
        function="fun NAME(n: Int) = n\n",
    ),
    "csharp": Language(
        path="Shop.Tests/CartTests.cs",
        file="namespace Shop.Tests;\n\npublic class CartTests {\nTESTS}\n",
        test="[Fact]\npublic void NAME() {\n    BODY\n}\n",
        check="Assert.Equal(WANT, CALL);",
        constant="Assert.True(true);",
        skipped=("[Fact]", '[Fact(Skip = "too slow")]'),
        conditionally_skipped=("() {\n", '() {\n    Skip.If(offline, "no network");\n'),
        focused=None,
        code_path="Shop/Cart.cs",
        code_file="class Cart {\nCODE}\n",
        function="static int NAME(int n) => n;\n",
    ),
    "rust": Language(
        path="tests/cart.rs",
        file="use shop::*;\n\nTESTS",
        test="#[test]\nfn NAME() {\n    BODY\n}\n",
        check="assert_eq!(CALL, WANT);",
        constant="assert!(true);",
        skipped=("#[test]", '#[test]\n#[ignore = "too slow"]'),
        conditionally_skipped=("#[test]", "#[test]\n#[cfg_attr(offline, ignore)]"),
        focused=None,
        code_path="src/lib.rs",
        code_file="CODE",
        function="pub fn NAME(n: i32) -> i32 { n }\n",
    ),
    "ruby": Language(
        path="spec/cart_spec.rb",
        file="RSpec.describe Cart do\nTESTSend\n",
        test="it 'NAME' do\n    BODY\nend\n",
        check="expect(CALL).to eq(WANT)",
        constant="expect(true).to be true",
        skipped=("' do", "', skip: 'too slow' do"),
        conditionally_skipped=(" do\n", " do\n    skip 'no network' if offline\n"),
        focused=("it '", "fit '"),
        code_path="lib/cart.rb",
        code_file="CODE",
        function="def NAME(n)\n  n\nend\n",
    ),
}
