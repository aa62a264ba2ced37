"""What a file is, as far as its path tells."""

import re
from fnmatch import translate

SOURCE_SUFFIXES = tuple(
    """
    .bash .c .cc .cjs .clj .cpp .cs .dart .erl .ex .exs .fs .gd .go .groovy .h .hpp .hs .java .jl
    .js .jsx .kt .lua .m .mjs .mts .php .pl .proto .ps1 .py .pyi .r .rb .rs .scala .sh .sol .sql
    .svelte .swift .tf .ts .tsx .vue .zig
    """.split()  # noqa: SIM905
)
CREDENTIAL_GLOBS = tuple(
    """
    .env .env.* *.env .envrc .netrc .npmrc .pypirc .pgpass .git-credentials .htpasswd *.pem *.key
    *.p12 *.pfx *.jks *.keystore *.tfvars id_rsa* id_dsa* id_ecdsa* id_ed25519* credentials
    credentials.json credentials.y*ml secrets.json secrets.y*ml secrets.toml secrets.py secrets.sh
    """.split()  # noqa: SIM905
)
# The folders to skip. The first are never listed; the rest hold no code of the project's own.
INSTALLED_FOLDERS = frozenset(
    {".git", ".tallymark", "node_modules", "site-packages", "__pycache__"}
)
FOREIGN_FOLDERS = INSTALLED_FOLDERS | {"vendor", "third_party", "dist"}

_CREDENTIAL = re.compile("|".join(map(translate, CREDENTIAL_GLOBS)), re.I)
_TEST_NAME = re.compile(r"test_(.+)|(.+)[._-](?:test|spec)|(.+[a-z0-9])(?:Tests?|Spec)")
_TEST_FOLDERS = frozenset({"test", "tests", "testing", "__tests__", "spec", "e2e"})
_NO_TESTS = frozenset({"fixtures", "testdata", "__fixtures__", "helpers", "support"})


def base_name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def folder_of(path: str) -> str:
    """Empty at the root."""
    return path.rstrip("/").rpartition("/")[0]


def stem(path: str) -> str:
    name = base_name(path)
    return name.rpartition(".")[0] or name


def is_source(path: str) -> bool:
    return path.lower().endswith(SOURCE_SUFFIXES)


def is_credential(path: str) -> bool:
    name = base_name(path)
    return bool(_CREDENTIAL.match(name)) and not name.endswith((".example", ".sample", ".template"))


def tested_stem(path: str) -> str | None:
    """`cache` for `test_cache.py`, `cache_test.go`, `cache.spec.ts` and `CacheTest.java`."""
    found = _TEST_NAME.fullmatch(stem(path)) if is_source(path) else None
    return next(filter(None, found.groups())).lower() if found else None


def is_test(path: str) -> bool:
    folders = path.split("/")[:-1]
    if not is_source(path) or not _NO_TESTS.isdisjoint(folders):
        return False
    # In Python, only a file that is named as a test is run as one.
    by_folder = not path.endswith(".py") and not _TEST_FOLDERS.isdisjoint(folders)
    return by_folder or tested_stem(path) is not None
