"""Tells a file's path from the other things that have dots and slashes."""

import re
from collections.abc import Iterator

from tallymark.readers.plans.words.verbs import word_set

SOURCE_EXTENSIONS = word_set(
    """
    adoc astro bash bat bazel bicep c cc cjs clj cmake cpp cs cshtml css cts cxx dart ejs erb erl ex
    exs feature fs gd go gql gradle graphql groovy h hbs heex hpp hs htm html j2 java jinja jl js
    jsx kt kts less lua md mdc mdx mjs mk ml mts nix php prisma proto ps1 py pyi razor rb rs rst
    sass scala scss sh sol sql svelte swift tex tf tmpl tpl ts tsx vue xaml zig zsh
    """
)
_EXTENSIONS = SOURCE_EXTENSIONS | word_set(
    """
    cfg conf csproj csv example gemspec hcl ini ipynb json jsonc jsonl lock mod pem plist png
    properties props sln slnx sum svg toml tsv txt xml yaml yml
    """
)
_WHOLE_NAMES = re.compile(
    r"Makefile|Dockerfile|Gemfile|Rakefile|Justfile|Procfile|Jenkinsfile|CODEOWNERS|LICENSE"
    r"|\.(?:env(?:\.\w+)?|\w+ignore|\w+rc|editorconfig|gitattributes|gitmodules)"
)
_NOT_FILES = re.compile(
    r"(?:node|next|nuxt|vue|react|express|three|d3|chart|nest|alpine|ember|angular|solid|p5)\.js"
    r"|(?:this|self|res|req|response|request|resp|window|os|process|console)\.\w+",
    re.IGNORECASE,
)
_PLACE = re.compile(r"(?:::?|#)[\w~].*")
_SHAPE = re.compile(r"(?:[A-Za-z]:)?[\w.@~+/\[\]()-]+")
_PLACEHOLDER = re.compile(
    r"\.\.\.|path/to/|(?i:xxx)|YYYY|MM-DD|NNN|(?:^|/)\[[^\]]*[A-Z_ -][^\]]*\]"
)
_HOST = re.compile(r"[\w.-]+\.(?:com|org|net|io|dev|in|ai|app)/|@[\w-]*/|(?:origin|refs)/")
_SPAN_OR_WORD = re.compile(r"`([^`]+)`|[A-Za-z0-9_.@~/\\<>{}*$:#\[\]+À-ɏ-]+")
_LONGEST = 300


def path_in(word: str) -> str | None:
    """The path that a word is, less any `:line`. None for a glob, a placeholder or an address."""
    if len(word) > _LONGEST or "://" in word:
        return None
    path = word.strip().replace("\\", "/").removeprefix("./")
    path = path[:2] + _PLACE.sub("", path[2:])
    if not _SHAPE.fullmatch(path) or _PLACEHOLDER.search(path) or _HOST.match(path):
        return None
    if is_file_name(path):
        return None if _NOT_FILES.fullmatch(path) else path
    # With no extension, `/api/orders` is a route.
    is_relative = not path.startswith("/") and re.search(r"[A-Za-z]", path)
    return path if "/" in path and is_relative and "(" not in path else None


def is_file_name(path: str) -> bool:
    name = path.rpartition("/")[2]
    stem, _, extension = name.rpartition(".")
    return bool((stem.strip(".") and extension in _EXTENSIONS) or _WHOLE_NAMES.fullmatch(name))


def paths_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each path in prose, with where it starts and ends."""
    for found in _SPAN_OR_WORD.finditer(text):
        if found[1]:
            path = path_in(found[1])
        elif "." in found[0] or "/" in found[0] or found[0].endswith("file"):
            path = _bare_path(found[0].rstrip(".:"))
        else:
            continue
        if path:
            yield path, found.start(), found.end()


def _bare_path(word: str) -> str | None:
    """Outside backticks, `read/write` is prose and `a.py/b.py` a choice."""
    path = path_in(word)
    if not path or any(map(is_file_name, path.split("/")[:-1])):
        return None
    return path if is_file_name(path) or (path.endswith("/") and path.count("/") > 1) else None
