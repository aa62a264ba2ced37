"""Text that tries to become markup, a link, an include, an escape code or a command."""

import string

from hypothesis import strategies as st

PAYLOADS = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "</title></code></pre><svg onload=alert(1)>",
    "<a href='https://example.org/x'>x</a>",
    "[x](javascript:alert(1))",
    "![x](https://example.org/x.png)",
    "*x*{onclick=alert(1)}",
    "{: onmouseover=alert(1) }",
    '--8<-- "mkdocs.yml"',
    "<!-- end -->",
    "&lt;img src=x onerror=alert(1)&gt;",
    "https://example.org/x",
    "www.example.org",
    "{{ 7 * 7 }} %{y}",
    "` | ``` | ~~x~~ __x__ ==x== ++x++ :smile:",
    "\x1b[31m\x07\x9b\u202e",
    "\n# x\n",
    "$(touch made) ]]>",
]


def hostile_text():
    pieces = st.one_of(
        st.sampled_from(PAYLOADS),
        st.text(string.punctuation + "a1 w", max_size=8),
        st.text(max_size=4),
    )
    return st.lists(pieces, min_size=1, max_size=4).map("".join)
